package docs

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var converter = goldmark.New(goldmark.WithExtensions(extension.Table),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()))

// What scrolls sideways must be reachable by keyboard.
var scrollable = strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>",
	`<div class="scroll" tabindex="0"><table>`, "</table>", "</table></div>")

func render(name string, source []byte) (Page, error) {
	page := Page{Name: name}
	document := converter.Parser().Parse(text.NewReader(source))
	if title, ok := document.FirstChild().(*ast.Heading); !ok || title.Level != 1 || title.NextSibling() == nil {
		return page, errors.New("it must begin with a title and a paragraph")
	}
	page.Title = plainText(document.FirstChild(), source)
	page.Description = plainText(document.FirstChild().NextSibling(), source)
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if fence, ok := node.(*ast.FencedCodeBlock); ok && fence.Info != nil {
			example, err := runExample(string(fence.Info.Value(source)), string(fence.Lines().Value(source)))
			if err != nil {
				return page, err
			}
			if example != nil {
				page.Blocks = append(page.Blocks, Block{Example: example})
				page.Sections[len(page.Sections)-1].Text += example.Title + " "
				continue
			}
		}
		page.index(node, source)
		page.relink(node)
		linkHeading(node)
		var html bytes.Buffer
		if err := converter.Renderer().Render(&html, source, node); err != nil {
			return page, err
		}
		page.Blocks = append(page.Blocks, Block{HTML: scrollable.Replace(html.String())})
	}
	return page, nil
}

func anchorOf(node ast.Node) string {
	id, _ := node.AttributeString("id")
	if heading, ok := node.(*ast.Heading); ok && heading.Level > 1 {
		return string(id.([]byte))
	}
	return ""
}

func (p *Page) index(node ast.Node, source []byte) {
	if heading, ok := node.(*ast.Heading); ok {
		p.Sections = append(p.Sections, Section{
			Heading: plainText(node, source), Anchor: anchorOf(node), Level: heading.Level,
		})
	} else {
		p.Sections[len(p.Sections)-1].Text += plainText(node, source) + " "
	}
}

// linkHeading makes a heading a link to itself.
func linkHeading(node ast.Node) {
	if anchor := anchorOf(node); anchor != "" {
		self := ast.NewLink()
		self.Destination = []byte("#" + anchor)
		for node.HasChildren() {
			self.AppendChild(self, node.FirstChild())
		}
		node.AppendChild(node, self)
	}
}

// relink turns "other.md#part", which works in a repository, and "/hash/" into URLs relative to this page.
// A picture is named by its place in the repository's public folder.
func (p *Page) relink(node ast.Node) {
	toRoot := strings.Repeat("../", strings.Count(p.Route(), "/"))
	visit(node, func(n ast.Node) {
		if picture, ok := n.(*ast.Image); ok {
			_, file, _ := strings.Cut(string(picture.Destination), "../public/")
			p.pictures = append(p.pictures, file)
			picture.Destination = []byte(toRoot + file)
		}
		link, ok := n.(*ast.Link)
		if !ok || bytes.HasPrefix(link.Destination, []byte("https://")) {
			return
		}
		target, anchor, hasAnchor := strings.Cut(string(link.Destination), "#")
		if name, isPage := strings.CutSuffix(target, ".md"); isPage {
			target = route(path.Base(name))
		} else if target == "" {
			target = p.Route()
		}
		target = strings.TrimPrefix(target, "/")
		if hasAnchor {
			target += "#" + anchor
		}
		p.links = append(p.links, target)
		link.Destination = []byte(toRoot + target)
	})
}

func plainText(node ast.Node, source []byte) string {
	var out strings.Builder
	visit(node, func(n ast.Node) {
		if n.Type() == ast.TypeBlock {
			out.WriteByte(' ')
		}
		if t, ok := n.(*ast.Text); ok {
			out.Write(t.Value(source))
			if t.SoftLineBreak() {
				out.WriteByte(' ')
			}
		}
	})
	return strings.Join(strings.Fields(out.String()), " ")
}

func visit(node ast.Node, each func(ast.Node)) {
	each(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		visit(child, each)
	}
}
