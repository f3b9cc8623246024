// Package hashes is the table of the small module behind /hash/, which must download fast.
package hashes

import (
	"github.com/packice/packice/core/internal/screen/hasher"
	"github.com/packice/packice/core/internal/screen/link"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/page"
)

// Table hashes paths, and reads and writes share links.
func Table(h page.Host) page.Table { return Sharing(h, names.New(h)) }

// Sharing is [Table] with a hash list that another table uses too.
func Sharing(h page.Host, store *names.Store) page.Table {
	s := hasher.New(h, store)
	return page.Table{
		"hash":         page.NewMethod(s.Hash),
		"hashAll":      page.NewMethod(s.HashAll),
		"hashFile":     page.NewMethod(s.HashFile),
		"reviewFile":   page.NewMethod(s.ReviewFile),
		"takeKeyNames": page.NewMethod(s.TakeKeyNames),
		"findLists":    page.NewMethod(store.Find),
		"loadNames":    page.NewMethod(store.Load),
		"gameOfList":   page.NewMethod(store.GameOf),
		"howToMerge":   page.NewMethod(store.HowToMerge),
		"addNames":     page.NewMethod(store.Add),
		"writeLink":    page.NewMethod(link.Write),
		"readLink":     page.NewMethod(link.Read),
	}
}
