package source

import "strings"

// markHoles puts a mark in the place of each part that a format fills in: ${kind}, {kind}, {}, {0:02}, %s, %02d or %(kind)s.
func markHoles(text string) string {
	if strings.IndexByte(text, '{') < 0 && strings.IndexByte(text, '%') < 0 {
		return text
	}
	marked := make([]byte, 0, len(text))
	for text != "" {
		hole := text[:max(braceHole(text), percentHole(text))]
		switch {
		case hole == "":
			marked = append(marked, text[0])
		case isForNumber(hole):
			marked = append(marked, anyNumber...)
		default:
			marked = append(marked, anyText...)
		}
		text = text[max(len(hole), 1):]
	}
	return string(marked)
}

// braceHole returns the length of a hole in braces at the start of a text, or 0.
func braceHole(text string) int {
	if text[0] != '{' && !strings.HasPrefix(text, "${") {
		return 0
	}
	return bracketed(text, '{', '}')
}

// bracketed returns the length of a text up to the bracket that closes its first, or 0 if none does soon.
func bracketed(text string, opening, closing byte) int {
	const longest = 300
	depth := 0
	for i := range min(len(text), longest) {
		switch text[i] {
		case opening:
			depth++
		case closing:
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

const digits = "0123456789"

// percentHole returns the length of a hole such as printf's at the start of a text, or 0.
func percentHole(text string) int {
	if text[0] != '%' {
		return 0
	}
	rest := text[1:]
	// The argument may be chosen, as in %(kind)s, %[2]s and %2$s.
	if strings.HasPrefix(rest, "(") {
		_, rest, _ = strings.Cut(rest, ")")
	} else if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
	}
	rest = strings.TrimLeft(rest, digits+"$-+#.")
	rest = strings.TrimLeft(rest, "lz")
	if rest == "" || strings.IndexByte("sdiuvxX@", rest[0]) < 0 {
		return 0
	}
	return len(text) - len(rest) + 1
}

// isForNumber reports whether a hole takes only numbers, as %d, {n:03d}, {0:02} and {n:D2} do.
func isForNumber(hole string) bool {
	if hole[0] == '%' {
		return strings.IndexByte("diu", hole[len(hole)-1]) >= 0
	}
	colon := strings.LastIndexByte(hole, ':')
	if colon < 0 {
		return false
	}
	style := hole[colon+1 : len(hole)-1]
	letters := strings.Trim(style, digits)
	return letters == "d" || letters == "D" || letters == "" && len(style) > 1 && style[0] == '0'
}
