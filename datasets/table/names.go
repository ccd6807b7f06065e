package table

import (
	"slices"
	"strings"
	"sync"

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
type Names struct {
	exact  map[string]int
	folded func() map[string]int // which few files need
}

// NewNames indexes a list.
func NewNames(names []string) Names {
	names, exact := slices.Clone(names), make(map[string]int, len(names))
	for i, name := range names {
		exact[name] = i
	}
	return Names{exact, sync.OnceValue(func() map[string]int { return byFoldedName(names) })}
}

// byFoldedName has -1 where several names fold alike.
func byFoldedName(names []string) map[string]int {
	places := make(map[string]int, len(names))
	for i, name := range names {
		folded := Fold(name)
		if _, clash := places[folded]; clash {
			i = -1
		}
		places[folded] = i
	}
	return places
}

// Index returns the place of a name, or -1 if none fits or several do.
func (n Names) Index(name string) int {
	if i, ok := n.exact[name]; ok {
		return i
	}
	if i, ok := n.folded()[Fold(strings.TrimSpace(name))]; ok {
		return i
	}
	return -1
}
