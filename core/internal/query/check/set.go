package check

// set keeps its items in the order that they were first added, so that findings never vary.
type set[T comparable] struct {
	items []T
	has   map[T]bool
}

func (s *set[T]) add(item T) {
	if s.has[item] {
		return
	}
	if s.has == nil {
		s.has = map[T]bool{}
	}
	s.has[item] = true
	s.items = append(s.items, item)
}

func (s *set[T]) empty() bool { return len(s.items) == 0 }
