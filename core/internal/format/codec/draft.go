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

// ControlKind is a way of entering a value.
type ControlKind string

// The kinds of control.
const (
	NumberControl ControlKind = "number"
	SwitchControl ControlKind = "switch"
	TextControl   ControlKind = "text"
	ColourControl ControlKind = "colour"
	// ChoiceControl takes only one of its options. NameControl takes any one line, and suggests its options.
	ChoiceControl ControlKind = "choice"
	NameControl   ControlKind = "name"
	// ResourceControl takes an RRID or a path. NodeControl takes one of the outline's nodes, as [NodeText] spells it.
	ResourceControl ControlKind = "resource"
	NodeControl     ControlKind = "node"
	// JSONControl is a small box of JSON, and CodeControl is the page's text editor.
	JSONControl ControlKind = "json"
	CodeControl ControlKind = "code"
	// GroupControl has a part for each member of an object, and ListControl one for each item.
	GroupControl ControlKind = "group"
	ListControl  ControlKind = "list"
)

// Control is a value as the user enters it.
type Control struct {
	Kind    ControlKind `json:"kind"`
	Name    string      `json:"name,omitempty"`
	Text    string      `json:"text,omitempty"`
	Options []string    `json:"options,omitempty"`
	Parts   []Control   `json:"parts,omitempty"`
	// Item is what a list's new items start as.
	Item *Control `json:"item,omitempty"`
	// Kept is a part of the value that is not shown. It comes back as it was sent.
	Kept string `json:"kept,omitempty"`
}

// MostItems is the longest list that gets a control for each item.
const MostItems = 200

// NodeText names a node in a [NodeControl].
func NodeText(label, key string) string { return label + " (" + key + ")" }

// ControlOf is the control for a value of which only its JSON is known.
func ControlOf(value *jsontree.Value) Control {
	switch value.Kind() {
	case jsontree.Bool:
		return Control{Kind: SwitchControl, Text: value.String()}
	case jsontree.Number:
		return Control{Kind: NumberControl, Text: value.String()}
	case jsontree.String:
		return Control{Kind: TextControl, Text: value.Text()}
	default:
		return Control{Kind: JSONControl, Text: strings.TrimSpace(string(value.Indented()))}
	}
}

// Value is what has been entered, as JSON. own is asked first about each control, and may be nil. It returns nil and no
// error for a control that it has no rule for.
func (c Control) Value(own func(Control) (*jsontree.Value, error)) (*jsontree.Value, error) {
	if own != nil {
		if value, err := own(c); value != nil || err != nil {
			return value, err
		}
	}
	switch c.Kind {
	case NumberControl:
		value, err := jsontree.Parse([]byte(strings.TrimSpace(c.Text)))
		if err != nil || value.Kind() != jsontree.Number {
			return nil, Refuse("Write it as 12, -0.5 or 1e6.", "%.40q is not a number", c.Text)
		}
		return value, nil
	case SwitchControl:
		return jsontree.NewBool(c.Text == "true"), nil
	case JSONControl, CodeControl:
		value, err := jsontree.Parse([]byte(strings.TrimSpace(c.Text)))
		if err != nil {
			return nil, Refuse("Correct the JSON. Remember that text needs double quotes.", "%s", fault.In(
				"", err).Cause)
		}
		return jsontree.Trusted([]byte(value.String())), nil
	case GroupControl, ListControl:
		return c.container(own)
	default:
		return jsontree.NewString(c.Text), nil
	}
}

func (c Control) container(own func(Control) (*jsontree.Value, error)) (*jsontree.Value, error) {
	object, list := jsontree.NewObject(), jsontree.NewList()
	for _, part := range c.Parts {
		value, err := part.Value(own)
		if err != nil {
			return nil, err
		}
		object.Set(part.Name, value)
		list.Add(value)
	}
	if c.Kind == ListControl {
		return list, nil
	}
	return object, nil
}

// Shown is a control's value in one line.
func (c Control) Shown() string {
	if c.Kind != GroupControl && c.Kind != ListControl {
		if c.Text == "" {
			return "nothing"
		}
		return c.Text
	}
	parts := make([]string, len(c.Parts))
	for i, part := range c.Parts {
		parts[i] = strings.TrimSpace(part.Name + " " + part.Shown())
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// Refuse says why an act cannot be made.
func Refuse(fix, format string, args ...any) error {
	return fault.New(fault.ErrUsage, fix, format, args...)
}

// ErrOutdated refuses an act on something that has changed since it was shown, as it may have in another tab.
var ErrOutdated = Refuse("Choose it again.", "it has changed since it was shown")
