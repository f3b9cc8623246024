package datadir

import "github.com/packice/packice/core/c4/internal/resource"

// Rule is what decides between two copies.
type Rule string

const (
	// Only means that there is no other copy.
	Only Rule = "only"
	// PackBeatsItsFolder is the vendor's rule that Demo.pak beats the folder Demo.
	PackBeatsItsFolder Rule = "pack-beats-its-folder"
	// PackBeatsFolder is Packice's assumption that a pack beats any other folder too.
	PackBeatsFolder Rule = "pack-beats-folder"
	// LaterPack is the vendor's rule that of two packs, the name that sorts later wins.
	LaterPack Rule = "later-pack"
	// LaterFolder is Packice's assumption that two folders compare as packs do.
	LaterFolder Rule = "later-folder"
	// SameSource is Packice's assumption that when one source holds a name
	// twice, as Wood.tex and wood.tex, the spelling that sorts later wins.
	SameSource Rule = "same-source"
)

// Link is one copy in a chain, and why it wins or loses.
type Link struct {
	Copy Copy
	// Rule decides between this copy and the winner or, for the winner, the runner-up.
	Rule Rule
	// Reason is one sentence for a player.
	Reason string
}

// Chain returns every copy of the resource at path (Name.Type, in any ASCII
// case) from the winner down, or nil if there is none.
func (d *Dir) Chain(path string) []Link {
	copies := d.copiesOf(resource.Key(path))
	if len(copies) == 0 {
		return nil
	}
	winner := copies[0]
	if len(copies) == 1 {
		return []Link{{Copy: winner, Rule: Only, Reason: "Only " + winner.Source.Name + " has this resource."}}
	}
	chain := make([]Link, len(copies))
	for i, loser := range copies[1:] {
		rule, why := decide(winner, loser)
		won, lost := winner.Source.Name, loser.Source.Name
		if rule == SameSource {
			won, lost = winner.Path(), loser.Path()
		}
		if i == 0 {
			chain[0] = Link{Copy: winner, Rule: rule, Reason: won + " wins over " + lost + ": " + why + "."}
		}
		chain[i+1] = Link{Copy: loser, Rule: rule, Reason: lost + " loses to " + won + ": " + why + "."}
	}
	return chain
}

// decide returns the rule by which winner beats loser, and a clause that states it.
func decide(winner, loser Copy) (Rule, string) {
	const (
		assumed   = " (Packice assumes this, because C4's documentation does not say)"
		laterPack = "of two packs, the name that sorts later is used"
	)
	won, lost := winner.Source, loser.Source
	switch {
	case won == lost:
		return SameSource, won.Name + " holds this name twice, and the spelling that sorts later is used" + assumed
	case !won.Pack:
		return LaterFolder, "of two folders, the name that sorts later is used" + assumed
	case lost.Pack && orderIsCertain(won.Name, lost.Name):
		return LaterPack, laterPack
	case lost.Pack:
		return LaterPack, laterPack + ", going character by character with capitals before small letters" + assumed
	case resource.Key(won.Name) == resource.Key(lost.Name)+packSuffix:
		return PackBeatsItsFolder, "a pack is used in place of the folder of the same name"
	}
	return PackBeatsFolder, "any pack is used before any folder" + assumed
}
