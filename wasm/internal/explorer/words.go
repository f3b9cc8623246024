package explorer

import "strconv"

// grouped writes 1234567 as 1,234,567.
func grouped[N int | int64 | uint32](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// counted writes "1 package" or "2 packages".
func counted[N int | int64 | uint32](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}
