package codec

import (
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
)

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
