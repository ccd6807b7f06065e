package table

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold returns text without the differences that nobody means: letter case,
// how accents are stored, full-width forms and kinds of space.
func Fold(text string) string {
	if !isASCII(text) {
		text = plainCharacters(norm.NFC.String(text))
	}
	return strings.ToLower(text)
}

// Tidy returns text with composed accents and ordinary spaces.
func Tidy(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.ReplaceAll(norm.NFC.String(text), "\u00a0", " ")
}

// Names finds a name in a list, exactly or else in another letter case.
type Names struct{ exact, folded map[string]int }

// NewNames indexes a list.
func NewNames(names []string) Names {
	n := Names{make(map[string]int, len(names)), make(map[string]int, len(names))}
	for i, name := range names {
		n.exact[name] = i
		if _, clash := n.folded[Fold(name)]; clash {
			i = -1
		}
		n.folded[Fold(name)] = i
	}
	return n
}

// Index returns the place of a name, or -1 if none fits or several do.
func (n Names) Index(name string) int {
	if i, ok := n.exact[name]; ok {
		return i
	}
	if i, ok := n.folded[Fold(strings.TrimSpace(name))]; ok {
		return i
	}
	return -1
}
