package converted

// This file makes edits of .wem files. A dub has thousands, so it reads only their headers, and an edit only names its
// file.

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/words"
)

const errNotNamed = sound.Unmatched("the name is not that of a sound")

// ErrSoundNotInGame is why a well-named file matches no sound. Unlike the other reasons, it may not hold for another
// install or after an update.
const ErrSoundNotInGame = sound.Unmatched("the game loads no resource with that RRID")

// ReadSound makes edits of a .wem of any name, for sound number n of a resource. n is as in [sound.Find].
func (f *Folder) ReadSound(ctx context.Context, name string, id rrid.ID, n int) Result {
	given := &file{Folder: f, name: name, id: id}
	given.Path = path.Join(f.At, name)
	given.Err = cmp.Or(given.replaceSound(n), compareSounds(ctx, []*file{given}, nil))
	return given.Result
}

// readSound takes <ID>.wem and <ID>.<n>.wem, and either with a type after the RRID.
func (f *file) readSound() error {
	if f.id == 0 {
		return errNotNamed
	}
	parts := strings.Split(f.ending, ".")
	parts = parts[1 : len(parts)-1]
	if len(parts) > 0 && slices.Contains([]string{"WWES", "WWEM", "WWEV"}, strings.ToUpper(parts[0])) {
		parts = parts[1:]
	}
	if len(parts) == 0 {
		return f.replaceSound(0)
	}
	n, err := strconv.Atoi(parts[0])
	if err != nil || n < 1 || len(parts) > 1 {
		return errNotNamed
	}
	return f.replaceSound(n)
}

// replacement is a user's .wem while its edits are made.
type replacement struct {
	*file
	head   []byte
	source *edit.Source
	// oldSounds are the game's versions of the sound. The first is the one that it is said to differ from.
	oldSounds []codec.Resource
	// stored is the first of them, if that is a whole resource.
	stored resourcedata.Resource
	// isInAMod is true if the file may be the very one that a mod's version was made from.
	isInAMod bool
	// misfit is why an event cannot keep its start. That matters only if the file has been changed.
	misfit error
}

func (f *file) replaceSound(n int) error {
	originals := f.originalsOf(f.id)
	if originals == nil {
		return ErrSoundNotInGame
	}
	r, err := f.openSound()
	for i := 0; i < len(originals) && err == nil; i++ {
		err = r.addEdits(originals[i], n)
	}
	if err != nil {
		return err
	}
	for _, e := range f.Edits {
		f.Targets = append(f.Targets, e.Target)
	}
	f.Sound = new(f.Edits[0].Sound())
	if !r.isInAMod && slices.ContainsFunc(r.oldSounds, r.isSameAs) {
		f.Edits = nil
		return nil
	}
	facts, err := sound.DescribeNew(r.head, int64(r.source.Size))
	if err != nil {
		return err
	}
	r.source.Sound = new(sound.Differences)
	c := &comparison{r.stored, facts, r.source}
	if c.old.Package != nil {
		f.pendingComparison = c
	} else {
		head, _ := r.oldSounds[0].Head(sound.HeadSize) // It is in memory.
		c.finish(head)
	}
	return r.misfit
}

// comparison is a new sound, and the resource that it is to be compared with.
type comparison struct {
	old    resourcedata.Resource
	facts  sound.Wem
	source *edit.Source
}

// finish records how the new sound differs from the old. If the old one cannot be read it records nothing, and can
// still be replaced.
func (c *comparison) finish(oldHead []byte) {
	if old, err := sound.Describe(oldHead); err == nil {
		*c.source.Sound = sound.Compare(old, c.facts)
	}
}

// compareSounds reads the old sounds' headers together, because in a browser each read is slow whatever its size.
func compareSounds(ctx context.Context, files []*file, progress game.Progress) error {
	var waiting []*comparison
	var oldSounds []resourcedata.Resource
	for _, f := range files {
		if f.pendingComparison != nil {
			waiting = append(waiting, f.pendingComparison)
			oldSounds = append(oldSounds, f.pendingComparison.old)
		}
	}
	finish := func(i int, head []byte) { waiting[i].finish(head) }
	return resourcedata.Heads(ctx, oldSounds, sound.HeadSize, progress, finish)
}

func (f *file) openSound() (*replacement, error) {
	info, err := fs.Stat(f.Files, f.name)
	if err != nil {
		return nil, err
	}
	if info.Size() > codec.MaxSize {
		return nil, fault.New(fault.ErrUnsupported, "Convert it to Vorbis with Wwise.",
			"it is %s long, and a sound can have at most %d MiB", words.Count(info.Size(), "byte"), codec.MaxSize>>20)
	}
	head, err := filetree.Head(f.Files, f.name, sound.HeadSize)
	source := &edit.Source{Kind: edit.File, Batch: f.Batch, Path: f.Path, Size: uint32(info.Size())}
	return &replacement{file: f, head: head, source: source}, err
}

func (r *replacement) add(target edit.Target, operation, place string) {
	e := edit.Edit{Target: target, Edit: codec.Edit{Operation: operation, Place: place}, Source: r.source}
	if !slices.Contains(r.Edits, e) {
		r.Edits = append(r.Edits, e)
	}
}

// addOld notes one of the game's versions of the sound, and the copy that holds it.
func (r *replacement) addOld(old codec.Resource, in original) {
	r.oldSounds = append(r.oldSounds, old)
	r.isInAMod = r.isInAMod || !r.mayBeConversionOf(in)
}

func (r *replacement) addEdits(o original, n int) error {
	slot, err := sound.Find(o.Resource, n)
	switch {
	case err != nil:
		return err
	case slot.Place != "":
		r.addOld(slot.Old, o)
		r.add(o.target, sound.SetSound, slot.Place)
	case slot.Streamed == 0:
		r.addWhole([]original{o})
	default:
		// The file's folder names the event's package, which says nothing of where the sound is.
		streamed := r.winnersOf(slot.Streamed)
		if streamed == nil {
			return sound.Unmatched("the event streams that sound from a resource that the game does not load")
		}
		r.addWhole(streamed)
		for _, way := range r.waysToConvert(o, ".wem") {
			if old, found := way.Neighbour(slot.Streamed); found {
				r.oldSounds = append(r.oldSounds, old)
			}
		}
	}
	return nil
}

// addWhole replaces some copies of one resource, and the start of it in each event that keeps one.
func (r *replacement) addWhole(copies []original) {
	if r.oldSounds == nil {
		r.stored = copies[0].stored
	}
	for _, o := range copies {
		r.addOld(o.Resource, o)
		r.add(o.target, edit.Replace, "")
	}
	id := copies[0].ID
	for _, eventID := range r.streamersOf(id) {
		for _, event := range r.winnersOf(eventID) {
			keepsStart, err := sound.CheckStart(event.Resource, id, r.head, int64(r.source.Size))
			if err != nil {
				r.misfit = err
			}
			if keepsStart {
				r.add(event.target, sound.SetStart, id.String())
			}
		}
	}
}

// isSameAs reads the two only if their sizes are equal.
func (r *replacement) isSameAs(old codec.Resource) bool {
	if old.Size != int64(r.source.Size) {
		return false
	}
	theirs, err := old.Bytes()
	if err != nil || !bytes.HasPrefix(theirs, r.head) {
		return false
	}
	if len(theirs) == len(r.head) {
		return true
	}
	ours, err := filetree.ReadAll(r.Files, r.name, codec.MaxSize)
	return err == nil && bytes.Equal(ours, theirs)
}

// winnersOf gives the copy of each partition whose own copy wins.
func (f *Folder) winnersOf(id rrid.ID) []original { return (&file{Folder: f}).originalsOf(id) }

// streamersOf lists the events that refer to a resource. It reads only the packages' tables.
func (f *Folder) streamersOf(id rrid.ID) []rrid.ID {
	f.streamersOnce.Do(func() {
		g, event := f.Game.Glacier, rpkg.TypeOf("WWEV")
		f.streamers = map[rrid.ID][]rrid.ID{}
		for _, p := range g.Packages {
			for i := range p.Len() {
				if p.Type(i) != event || g.State(p.Copy(i), nil) != mount.Wins {
					continue
				}
				for reference := range p.Entry(i).References.All() {
					f.streamers[reference.ID] = append(f.streamers[reference.ID], p.ID(i))
				}
			}
		}
	})
	return f.streamers[id]
}
