package jsonout

import (
	"bytes"
	"fmt"
	"io"
	"iter"
)

// WriteWithList writes what [Write] would write of an object, but takes the items of one of its lists from a
// sequence, so that they are never all in memory. object gives the object with that list empty. It is asked again
// once the sequence has ended, so that the members after the list can tell what was learned on the way.
func WriteWithList[T any](out io.Writer, object func() (any, error), key string, items iter.Seq[T]) error {
	head, _, err := aroundList(object, key)
	if err != nil {
		return err
	}
	const listIndent, itemIndent = "\n  ", "\n    "
	pending := bytes.NewBuffer(head)
	encoder := NewEncoder(pending)
	encoder.SetIndent(itemIndent[1:], "  ")
	separator, ending := "", ""
	for item := range items {
		pending.WriteString(separator + itemIndent)
		if err := encoder.Encode(item); err != nil {
			return err
		}
		pending.Truncate(pending.Len() - len("\n"))
		if _, err := pending.WriteTo(out); err != nil {
			return err
		}
		separator, ending = ",", listIndent
	}
	_, tail, err := aroundList(object, key)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s%s%s", pending, ending, tail)
	return err
}

// aroundList encodes an object, and cuts it between the brackets of an empty list. No string can be mistaken for
// that list, because a string holds no line break.
func aroundList(object func() (any, error), key string) (head, tail []byte, err error) {
	value, err := object()
	if err != nil {
		return nil, nil, err
	}
	var whole bytes.Buffer
	if err := Write(&whole, value); err != nil {
		return nil, nil, err
	}
	list := []byte("\n  " + Text(key) + ": []")
	at := bytes.Index(whole.Bytes(), list)
	if at < 0 {
		return nil, nil, fmt.Errorf("%T has no empty list named %s", value, key)
	}
	at += len(list) - len("]")
	return whole.Bytes()[:at], whole.Bytes()[at:], nil
}
