package pathfind

import (
	"iter"
	"strings"
)

// shape marks the parts of a path that rules vary. It is a cheaper and more lenient reading than resid.Parse.
//
//	[assembly:/props/crates.wl2?/crate_a.prim].pc_coll
//	                 ^file ^fileDot      ^leafDot
//	                             ^leaf
//
// Without a member after "?/", the leaf is the file.
type shape struct {
	text                         string
	file, fileDot, leaf, leafDot int
	// The source runs from start to its closing bracket at end.
	start, end int
}

func shapeOf(text string) shape {
	start, end := longestSource(text)
	s := shape{text: text, start: start, end: end}
	fileEnd := end
	if mark := strings.IndexByte(text[start:end], '?'); mark >= 0 {
		fileEnd = start + mark
	}
	s.file, s.fileDot = nameIn(text, start, fileEnd)
	s.leaf = s.file
	s.leafDot = s.fileDot
	if fileEnd < end {
		s.leaf, s.leafDot = nameIn(text, fileEnd+1, end)
	}
	return s
}

// longestSource finds the longest text in a pair of innermost brackets. A Resource ID may contain several source paths,
// and the longest gives the most to guess from.
func longestSource(text string) (start, end int) {
	for at := 0; ; {
		length := strings.IndexByte(text[at:], ']')
		if length < 0 {
			break
		}
		if open := strings.LastIndexByte(text[at:at+length], '['); open >= 0 && length-open-1 > end-start {
			start, end = at+open+1, at+length
		}
		at += length + 1
	}
	if end == 0 {
		return 0, len(text)
	}
	return start, end
}

func nameIn(text string, start, end int) (name, dot int) {
	name = start + strings.LastIndexByte(text[start:end], '/') + 1
	dot = strings.LastIndexByte(text[name:end], '.')
	if dot < 0 {
		return name, end
	}
	return name, name + dot
}

func (s shape) folder() string   { return s.text[:s.file] }
func (s shape) fileName() string { return s.text[s.file:s.fileDot] }
func (s shape) leafName() string { return s.text[s.leaf:s.leafDot] }
func (s shape) hasMember() bool  { return s.leaf != s.file }

// format is the source file's extension, with its dot.
func (s shape) format() string {
	format, _, _ := strings.Cut(s.text[s.fileDot:s.end], "?")
	return format
}

// leafFormat is the leaf's extension, with its dot.
func (s shape) leafFormat() string { return s.text[s.leafDot:s.end] }

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || c >= 0x80 }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// wordsIn yields the start and end of each run of letters and digits in text[from:to].
func wordsIn(text string, from, to int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := from; start < to; start++ {
			end := start
			for end < to && (isLetter(text[end]) || isDigit(text[end])) {
				end++
			}
			if end > start && !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// foldersIn yields the start and end of each folder's name, after the root.
func foldersIn(folder string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := strings.IndexByte(folder, '/') + 1; ; {
			length := strings.IndexByte(folder[start:], '/')
			if length < 0 || !yield(start, start+length) {
				return
			}
			start += length + 1
		}
	}
}

func firstWord(name string) string {
	for start, end := range wordsIn(name, 0, len(name)) {
		return name[start:end]
	}
	return ""
}
