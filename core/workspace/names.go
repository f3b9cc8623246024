package workspace

import "github.com/packice/packice/core/glacier/rrid"

// AddPaths names resources. Each path must hash to its ID.
func (w *Workspace) AddPaths(paths map[rrid.ID]string) {
	for id, path := range paths {
		w.paths[id] = path
	}
}

// Path is the Resource ID behind an RRID, or "" when it is not known.
func (w *Workspace) Path(id rrid.ID) string { return w.paths[id] }

// nameRoots names what the definition lists, which needs no hash list.
func (w *Workspace) nameRoots() {
	for _, p := range w.Glacier.Partitions {
		for _, root := range p.Roots {
			text := w.Glacier.Scheme.Text(root.Text)
			w.paths[rrid.Hash(text, w.Glacier.Scheme.Top())] = text
		}
	}
}
