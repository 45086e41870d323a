package pathtext

import "strings"

// A Path is a path that JSON stores as Encode gives it.
type Path string

// MarshalText implements encoding.TextMarshaler.
func (p Path) MarshalText() ([]byte, error) { return []byte(Encode(string(p))), nil }

// UnmarshalText undoes MarshalText.
func (p *Path) UnmarshalText(text []byte) error {
	*p = Path(Decode(string(text)))
	return nil
}

// Name returns a text as one name in a path. What some system does not allow there becomes "_".
func Name(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, text)
}
