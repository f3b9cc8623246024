package workspace

import (
	"iter"
	"maps"

	"github.com/packice/packice/core/glacier/rrid"
)

// AddPaths names resources. Each path must hash to its ID.
func (w *Workspace) AddPaths(paths map[rrid.ID]string) {
	maps.Copy(w.paths, paths)
}

// Name is what is known of an RRID: its path if verified is true, else a hint or "".
func (w *Workspace) Name(id rrid.ID) (text string, verified bool) {
	if path, known := w.paths[id]; known {
		return path, true
	}
	if at := w.Names.Find(id); at >= 0 {
		entry := w.Names.At(at)
		return entry.Text, entry.Verified()
	}
	return "", false
}

// Path is the Resource ID behind an RRID, or "" when it is not known.
func (w *Workspace) Path(id rrid.ID) string {
	if text, verified := w.Name(id); verified {
		return text
	}
	return ""
}

// Paths yields the paths that are known without a hash list.
func (w *Workspace) Paths() iter.Seq2[rrid.ID, string] { return maps.All(w.paths) }

// nameRoots names what the definition lists, which needs no hash list.
func (w *Workspace) nameRoots() {
	for _, p := range w.Glacier.Partitions {
		for _, root := range p.Roots {
			text := w.Glacier.Scheme.Text(root.Text)
			w.paths[rrid.Hash(text, w.Glacier.Scheme.Top())] = text
		}
	}
}
