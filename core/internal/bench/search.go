package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing/fstest"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/inside"
)

// The size of the repository and the count of JSON are about Hitman 3's. The entities are a guess: a pair is about as
// large as the small real ones, and none is as large as a real scene.
const pairs, entitiesInPair, jsonFiles, searchedItems = 40_000, 24, 3300, 20_000

func madeUpItems(random *rand.Rand, count int) []byte {
	items := make([]map[string]any, count)
	for i := range items {
		said := sentences(random)
		items[i] = map[string]any{
			"ID_":   fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), i),
			"Title": said[0], "Description": `"` + said[1] + `"`, "Damage": random.Float64(), "Tags": said[2:8],
		}
	}
	data, _ := json.Marshal(items) // These are plain values.
	return data
}

func madeUpEntities(random *rand.Rand) []entity.Draft {
	drafts := make([]entity.Draft, entitiesInPair)
	for i := range drafts {
		drafts[i] = entity.Draft{
			ID: random.Uint64(), Name: fmt.Sprint("Thing_", random.IntN(1000)), Parent: (i+3)/4 - 1,
			Properties: []entity.Setting{
				{Name: "m_vPosition", Value: [3]float32{random.Float32(), random.Float32(), random.Float32()}},
				{Name: "m_fRadius", Value: random.Float32()}, {Name: "m_bVisible", Value: true},
				{Name: "m_eidParent", Value: entity.Local(i / 4)},
			},
		}
	}
	return drafts
}

// searchedResources has "fiber wire" in one subtitle, one item and one entity.
func searchedResources() []rpkg.Resource {
	random := rand.New(rand.NewPCG(3, 4))
	newID := func() rrid.ID { return rrid.ID(random.Uint64() >> 8) }
	repository := append([]byte(`[{"ID_": "wire", "Title": "Fiber Wire"},`), madeUpItems(random, searchedItems)[1:]...)
	all := append(textResources(), resource(newID(), "REPO", repository))
	for range jsonFiles {
		all = append(all, resource(newID(), "JSON", madeUpItems(random, 8)))
	}
	for i := range pairs {
		drafts, blueprint := madeUpEntities(random), newID()
		if i == pairs/2 {
			drafts[1].Name = "Fiber Wire"
		}
		all = append(all,
			resource(newID(), "TEMP", entity.WriteTemplate(entity.Hitman3, drafts, 0), rpkg.Reference{ID: blueprint}),
			resource(blueprint, "TBLU", entity.WriteBlueprint(entity.Hitman3, drafts)))
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// timeSearch leaves the package in the folder Runtime, for web/bench/search.ts.
func timeSearch(ctx context.Context, folder string, runs int) error {
	pack, err := rpkg.Build(rpkg.Header{Version: 2}, searchedResources()...)
	if err == nil {
		err = os.CopyFS(folder, fstest.MapFS{"Runtime/chunk0.rpkg": {Data: pack}})
	}
	if err != nil {
		return err
	}
	g, _, err := game.Open(ctx, game.Options{}, intake.Input{Name: "Game", Files: os.DirFS(folder)})
	if err != nil {
		return err
	}
	defer g.Close()
	s := &stopwatch{samples: map[string][]float64{}}
	for range runs {
		s.time("searching", func() error {
			found, err := inside.All(ctx, g, "fiber wire", nil, func(inside.Result) error { return nil })
			if err == nil && len(found.Results) != 3 {
				err = fmt.Errorf("the search found %d resources", len(found.Results))
			}
			return err
		})
		s.time("reading", func() error {
			stored := make([]resourcedata.Resource, g.Glacier.Len())
			for i := range stored {
				stored[i] = resourcedata.Of(g.Glacier, mount.Copy(i))
			}
			return resourcedata.Each(ctx, stored, nil, func(int, []byte, error) {})
		})
	}
	if s.err != nil {
		return s.err
	}
	return printRow("Native: searching inside text, JSON and entities", s.samples["searching"],
		"reading and decompressing them", s.samples["reading"], 2)
}
