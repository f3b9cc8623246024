package reviser

import (
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/screen/explorer"
)

// linksOf lists each ID in an input's value and in the game's value once, apart from that of the node that it is in.
func linksOf(linker explorer.Linker, input codec.FormField, node string) []explorer.IDLink {
	links, isListed := []explorer.IDLink{}, map[string]bool{strings.ToLower(node): true}
	var search func(codec.Control)
	search = func(control codec.Control) {
		for _, link := range linker.Links(control.Text) {
			if id := strings.ToLower(link.ID); !isListed[id] && len(links) < codec.MostItems {
				isListed[id], links = true, append(links, link)
			}
		}
		for _, part := range control.Parts {
			search(part)
		}
	}
	if input.Control != nil {
		search(*input.Control)
	}
	search(codec.Control{Text: input.Text + "\n" + input.Was})
	return links
}
