package codec

// This file is what a codec offers so that a resource can be changed where it is shown. The codec has all the rules,
// and the page draws the same few controls for every type.

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
)

// Draft is a resource that is being changed, laid beside the game's version of it.
type Draft interface {
	// Outline also lists the nodes that have been removed. Every node has a key of its own.
	Outline() *Outline
	// Form describes the node that has a key. It is empty if there is no such node.
	Form(node string) NodeForm
	// Do carries out an act, or refuses it. Either way, the only method that may be called afterwards is EditsFrom.
	Do(Act) (Done, error)
	// EditsFrom lists the edits that would turn an older version into the draft. with is the other resource that they
	// change, such as a TEMP's TBLU, or 0.
	EditsFrom(older Resource) (edits []Edit, with rrid.ID, err error)
}

// Mark says how a node or a field differs from the game's. It is empty if it does not.
type Mark string

// The marks.
const (
	IsChanged Mark = "changed"
	IsAdded   Mark = "added"
	IsRemoved Mark = "removed"
)

// MarkOf compares a value with the game's. Either may be nil.
func MarkOf(value, game *jsontree.Value) Mark {
	switch {
	case jsontree.Equal(value, game):
		return ""
	case game == nil:
		return IsAdded
	case value == nil:
		return IsRemoved
	}
	return IsChanged
}

// NodeForm is all that can be done to one node.
type NodeForm struct {
	Label  string      `json:"label"`
	Mark   Mark        `json:"mark,omitempty"`
	Note   string      `json:"note,omitempty"`
	Inputs []FormField `json:"inputs,omitempty"`
	Offers []Offer     `json:"offers,omitempty"`
}

// FormField is one field of a form.
type FormField struct {
	Key   string `json:"key"`
	Group string `json:"group,omitempty"`
	Name  string `json:"name"`
	Type  string `json:"type,omitempty"`
	// Control is nil for a value that cannot be set. Text then shows the value, and Note may say why.
	Control *Control `json:"control,omitempty"`
	Text    string   `json:"text,omitempty"`
	Note    string   `json:"note,omitempty"`
	// A field that has a mark can be reverted. Was is the game's value, unless the field was added.
	Mark      Mark   `json:"mark,omitempty"`
	Was       string `json:"was,omitempty"`
	Removable bool   `json:"removable,omitempty"`
}

// Offer is an act that the user can choose for a node, with the controls that must be filled in for it.
type Offer struct {
	Kind     string    `json:"kind"`
	Label    string    `json:"label"`
	Controls []Control `json:"controls,omitempty"`
	// Note is shown before the act is made. If Refused is true, it says why the act cannot be.
	Note    string `json:"note,omitempty"`
	Refused bool   `json:"refused,omitempty"`
}

// The kinds of act that all codecs share. The first three act on a field, or with none on the node.
const (
	Set       = "set"
	Remove    = "remove"
	Revert    = "revert"
	Duplicate = "duplicate"
	SetJSON   = "json"
)

// Act is something that the user does to a node. Its controls are those of the input or the offer, as they were filled.
type Act struct {
	Kind     string    `json:"kind"`
	Node     string    `json:"node"`
	Field    string    `json:"field,omitempty"`
	Controls []Control `json:"controls,omitempty"`
}

// Given finds a control by its name. An input's control has none.
func (a Act) Given(name string) Control {
	if at := slices.IndexFunc(a.Controls, func(c Control) bool { return c.Name == name }); at >= 0 {
		return a.Controls[at]
	}
	return Control{}
}

// Typed is the text of a control, without the space around it.
func (a Act) Typed(name string) string { return strings.TrimSpace(a.Given(name).Text) }

// Done is the result of an act.
type Done struct {
	// Label completes "Undo".
	Label string `json:"-"`
	// Node and Field are the keys of what the act has added, which the user is taken to. Either may be "".
	Node  string `json:"node"`
	Field string `json:"field"`
	// Note is a sentence about what else the act did, or "".
	Note string `json:"note,omitempty"`
}

// Doing describes an act in words that can follow "Undo", such as "removing the lamp".
func Doing(kind, thing string) string {
	verbs := map[string]string{
		Set: "changing", SetJSON: "changing", Remove: "removing", Revert: "reverting", Duplicate: "duplicating",
	}
	if verb := verbs[kind]; verb != "" {
		return verb + " " + thing
	}
	return "adding " + thing
}

// Refuse says why an act cannot be made.
func Refuse(fix, format string, args ...any) error {
	return fault.New(fault.ErrUsage, fix, format, args...)
}

// ErrOutdated refuses an act on something that has changed since it was shown, as it may have in another tab.
var ErrOutdated = Refuse("Choose it again.", "it has changed since it was shown")
