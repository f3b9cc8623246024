package codec

import "github.com/packice/packice/core/glacier/rrid"

// Kind is a way of drawing a view. The page draws each once, and never learns a resource's type.
type Kind string

// The kinds.
const (
	Text     Kind = "text"
	Bytes    Kind = "bytes"
	Strings  Kind = "strings"
	Image    Kind = "image"
	Entities Kind = "entities"
	Meshes   Kind = "model"
	Material Kind = "material"
	Sounds   Kind = "sounds"
	List     Kind = "list"
)

// View is what is inside a resource, as the command prints it. Its kind says which fields are set.
type View struct {
	Kind Kind   `json:"kind"`
	Note string `json:"note"`
	// Summary is a few words, such as "12 strings in 9 languages".
	Summary string `json:"summary,omitempty"`
	// Hint is a name that was found inside. It is no path.
	Hint string `json:"hint,omitempty"`

	Text string `json:"text,omitempty"`

	// Hex is a dump of the first bytes.
	Hex string `json:"hex,omitempty"`

	Languages []string `json:"languages,omitzero"`
	Strings   []String `json:"strings,omitzero"`

	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Format string `json:"format,omitempty"`

	Root     string   `json:"root,omitempty"`
	Entities []Entity `json:"entities,omitzero"`
	// Others are the entities of other scenes that it changes.
	Others []OtherEntity `json:"otherScenes,omitempty"`

	// These are a material's, by name.
	Textures map[string]rrid.ID `json:"textures,omitzero"`
	Colours  map[string][]any   `json:"colours,omitzero"`
	Values   map[string][]any   `json:"values,omitzero"`

	Meshes []Mesh  `json:"meshes,omitzero"`
	Sounds []Sound `json:"sounds,omitzero"`
	Items  []Item  `json:"items,omitzero"`
}

// String is one key's text in each language that has it.
type String struct {
	Key  string            `json:"key"`
	Name string            `json:"name"`
	Text map[string]string `json:"text"`
}

// Entity is one of a tree.
type Entity struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Parent is an ID, or nil.
	Parent any `json:"parent"`
	// Type and Blueprint are RRIDs. Each is nil if the half that has it is not open.
	Type             any          `json:"type"`
	Blueprint        any          `json:"blueprint"`
	EditorOnly       bool         `json:"editorOnly,omitempty"`
	Properties       []Property   `json:"properties"`
	Connections      []Connection `json:"connections,omitempty"`
	ForwardedInputs  []Connection `json:"forwardedInputs,omitempty"`
	ForwardedOutputs []Connection `json:"forwardedOutputs,omitempty"`
	Aliases          []Alias      `json:"aliases,omitempty"`
	Exposed          []Group      `json:"exposed,omitempty"`
	Interfaces       []Group      `json:"interfaces,omitempty"`
	Subsets          []Group      `json:"subsets,omitempty"`
}

// OtherEntity is what a tree does to an entity of another scene.
type OtherEntity struct {
	Entity             any          `json:"entity"`
	Overrides          []Property   `json:"overrides,omitempty"`
	Deleted            bool         `json:"deleted,omitempty"`
	ConnectionsAdded   []Connection `json:"connectionsAdded,omitempty"`
	ConnectionsRemoved []Connection `json:"connectionsRemoved,omitempty"`
}

// Alias offers a property of another entity under a name.
type Alias struct {
	Name     string `json:"name"`
	Entity   any    `json:"entity"`
	Property string `json:"property"`
}

// Group is some entities under a name.
type Group struct {
	Name     string `json:"name"`
	Entities []any  `json:"entities"`
}

// Property is a value of an entity.
type Property struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Type     string `json:"type"`
	Value    any    `json:"value"`
	Platform string `json:"platform,omitempty"`
	// AfterInit is true of one that is set once the entity has started.
	AfterInit bool `json:"afterInit,omitempty"`
}

// Connection sends one of an entity's outputs to another's input.
type Connection struct {
	Output string `json:"output"`
	To     any    `json:"to"`
	Input  string `json:"input"`
	// Constant is the value that it sends, if it has one.
	Constant any `json:"constant,omitempty"`
}

// Mesh is one of a model's.
type Mesh struct {
	Vertices  int `json:"vertices"`
	Triangles int `json:"triangles"`
	// Material is 0 if the model has no such reference.
	Material rrid.ID `json:"material,omitempty"`
}

// Sound is one recording.
type Sound struct {
	Name     string  `json:"name"`
	Format   string  `json:"format"`
	Channels int     `json:"channels"`
	Rate     int     `json:"rate"`
	Seconds  float64 `json:"seconds"`
}

// Item is a line of a plain list.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
