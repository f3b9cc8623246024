package mount

import (
	"fmt"
	"slices"
)

// WhyNotLoaded says why the game leaves the package out, as a clause. It is empty for one that loads.
func (p *Package) WhyNotLoaded() string {
	switch p.Status {
	case AboveLevel:
		return fmt.Sprintf("it is patch %d, and the patch level of %s is %d", p.Name.Number, p.Partition,
			p.Partition.PatchLevel)
	case Undeclared:
		return fmt.Sprintf("the definition has no partition %s", p.Name.Partition)
	case NameUnknown:
		return "the game never asks for a file of this name"
	case SwitchedOff:
		return "you have switched it off"
	case Loaded:
	}
	return ""
}

// reason explains chain[i]. The chain is strongest first.
func reason(chain []Link, i int, from *Partition) string {
	p := chain[i].Package
	switch chain[i].State {
	case NotLoaded:
		return "The package never loads: " + p.WhyNotLoaded() + "."
	case Unreachable:
		return fmt.Sprintf(
			"It is in %s, which %s cannot see. A partition loads only from itself and its parent partitions.",
			p.Partition, from)
	case Deleted:
		return fmt.Sprintf("%s deletes it: a patch removes the IDs on its deletion list before adding its own.",
			successor(chain, i).File)
	case Deletes:
		return whatItDeletes(chain, i)
	case Overridden:
		return whyOverridden(chain, i, from)
	case Wins:
	}
	return whyWins(chain, i, from)
}

// successor is the next package to load after chain[i] in its partition that touches the resource.
func successor(chain []Link, i int) *Package {
	for _, l := range slices.Backward(chain[:i]) {
		// A partition's links lie together.
		if l.Package.Partition != chain[i].Package.Partition {
			break
		}
		if l.State != NotLoaded {
			return l.Package
		}
	}
	return nil
}

func whatItDeletes(chain []Link, i int) string {
	partition := chain[i].Package.Partition
	for _, earlier := range chain[i+1:] {
		switch {
		case earlier.Package.Partition != partition:
		case earlier.State == Deleted:
			return fmt.Sprintf("Its deletion list removes the resource from %s.", partition)
		case earlier.State == Deletes:
			return fmt.Sprintf("It would delete the resource, but %s has already done so.", earlier.Package.File)
		}
	}
	return fmt.Sprintf("It would delete the resource, but %s has no earlier copy. A patch cannot delete a parent "+
		"partition's copy.", partition)
}

func whyOverridden(chain []Link, i int, from *Partition) string {
	p := chain[i].Package
	if next := successor(chain, i); next != nil {
		return fmt.Sprintf("%s replaces it: %s.", next.File, orderRule(next, p))
	}
	winner := chain[slices.IndexFunc(chain, func(l Link) bool { return l.State == Wins })].Package
	return fmt.Sprintf("%s hides it: seen from %s, a copy in %s is nearer than one in %s.", winner.File, from,
		winner.Partition, p.Partition)
}

func orderRule(later, earlier *Package) string {
	switch {
	case later.Name.Partition == "":
		return "neither name has a patch number that the game knows, so they are read in alphabetical order"
	case later.Name == earlier.Name:
		return "both have the same name, so only one of them could be installed"
	case later.Name.Role != Patch:
		return "the packages of a base load in order, and the last wins"
	case earlier.Name.Role != Patch:
		return "a patch loads after the base"
	}
	return fmt.Sprintf("patch %d loads after patch %d", later.Name.Number, earlier.Name.Number)
}

func whyWins(chain []Link, i int, from *Partition) string {
	p := chain[i].Package
	inherited := ""
	if from != nil && from != p.Partition {
		inherited = fmt.Sprintf(" %s inherits it from %s.", from, p.Partition)
	}
	for _, rival := range chain[i+1:] {
		switch same := rival.Package.Partition == p.Partition; {
		case same && rival.State == Overridden:
			return fmt.Sprintf("It beats %s: %s.", rival.Package.File, orderRule(p, rival.Package)) + inherited
		case same && rival.State == Deleted:
			return fmt.Sprintf("It adds the resource again after the copy in %s was deleted.",
				rival.Package.File) + inherited
		case from != nil && rival.State == Overridden:
			return fmt.Sprintf("It beats %s: the nearest partition's copy wins, and %s is nearer than %s.",
				rival.Package.File, p.Partition, rival.Package.Partition) + inherited
		}
	}
	if p.Name.Partition == "" {
		return "It is the only copy. No game is open, so the package is read whatever its name."
	}
	return "It is the only copy that loads here." + inherited
}
