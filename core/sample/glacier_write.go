package sample

import (
	"encoding/binary"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

const (
	damageCut       = "cut"
	damageTableSize = "table-size"
	damageChecksum  = "checksum"
)

// writeGlacier returns the base that is only imagined, if there is one, and does not add it to the files.
func (b *Built) writeGlacier(definition string, contents *generator) (imagined []filetree.File) {
	game := contents.game
	usual := rpkg.Header{Version: 1, Layout: rpkg.Classic}
	if game.scheme.Game == rrid.FirstLight {
		usual = rpkg.Header{Version: 2, Layout: rpkg.FirstLight}
	}
	addons := map[string]bool{}
	if definition != "" {
		b.add(packagedef.FileName, game.definitionFile(definition))
		// A definition that does not parse is for the checks to report.
		if parsed, err := packagedef.Parse([]byte(definition)); err == nil {
			if parsed.Dialect == packagedef.Hitman3 {
				usual.Version = 2
			}
			for _, partition := range parsed.Partitions {
				addons[partition.ID] = partition.Addon
				for _, root := range partition.Roots {
					b.remember(game.scheme, root.Text)
				}
			}
		}
	}
	for _, p := range game.packages {
		header := p.fill(usual)
		header.Addon = addons[p.header.Partition]
		resources := make([]rpkg.Resource, len(p.resources))
		for i, r := range p.resources {
			resources[i] = r.store(contents.of(r, p))
		}
		data, err := rpkg.Build(header, resources...)
		switch {
		case err != nil:
			b.refuseWrite(p.line, err)
		case p.imagined:
			imagined = append(imagined, filetree.Bytes(p.file, data))
		default:
			b.add(p.file, damage(data, p.damage, header))
		}
	}
	return imagined
}

func (game install) definitionFile(text string) []byte {
	if !game.wrongChecksum {
		return []byte(text)
	}
	key := envelope.Hitman
	if game.scheme.Game == rrid.FirstLight {
		key = envelope.FirstLight
	}
	const checksumAt = 16
	sealed := envelope.Seal([]byte(text), key)
	sealed[checksumAt] ^= 1
	return sealed
}

func (p *packageSpec) fill(header rpkg.Header) rpkg.Header {
	header.Patch = p.patch
	header.Deletions = p.deletions
	header.Chunk = uint8(p.header.Chunk())
	if p.header.Role == mount.Patch {
		header.PatchNumber = uint8(p.header.Number)
	}
	if p.headerGiven {
		header.Version = 2
	}
	return header
}

func (r *resourceSpec) store(data []byte) rpkg.Resource {
	compressed, scrambled := storage(r.typeName)
	return rpkg.Resource{Data: data, Compress: compressed, Entry: rpkg.Entry{
		ID: r.id, Type: rpkg.TypeOf(r.typeName), Scrambled: scrambled,
		SystemMemory: uint32(len(data)), VideoMemory: rpkg.NoMemory,
		References: rpkg.NewReferences(rpkg.FlagsFirst, r.references...),
	}}
}

func damage(data []byte, how string, header rpkg.Header) []byte {
	switch how {
	case damageCut:
		return data[:len(data)/2]
	case damageTableSize:
		// The metadata table's size is the last word of a base's header.
		header.Patch = false
		size := data[len(header.AppendTables(nil, nil))-4:]
		binary.LittleEndian.PutUint32(size, binary.LittleEndian.Uint32(size)+13)
	}
	return data
}

func (b *Built) remember(scheme rrid.Scheme, path string) rrid.ID {
	id := scheme.ID(path)
	b.Names[id] = scheme.Text(path)
	return id
}
