package wavefront

import (
	"iter"
	"strings"
	"unicode/utf8"

	"footplate/content/diag"
	"footplate/content/scan"
)

// statement is the line being read, in an OBJ or an MTL file.
type statement struct {
	reporter diag.Reporter
	file     string
	line     int
	text     string
	words    []word
}

type word struct {
	text   string
	offset int
}

// maxWords bounds the memory that one monstrous line can take.
const maxWords = 100_000

// each yields every line's keyword, in lower case, and its comment. A line that
// ends in a backslash runs on into the next.
func (s *statement) each(text string) iter.Seq2[string, string] {
	return func(yield func(keyword, comment string) bool) {
		var held strings.Builder
		for number, line := range scan.Lines(text) {
			if held.Len() == 0 {
				s.line = number
			}
			code, comment := cutComment(line)
			if start, ok := strings.CutSuffix(code, `\`); ok {
				held.WriteString(start + " ")
				continue
			}
			if held.Len() > 0 {
				code = held.String() + code
				held.Reset()
			}
			keyword := ""
			s.split(code)
			if len(s.words) > 0 {
				keyword = strings.ToLower(s.words[0].text)
			}
			if !yield(keyword, comment) {
				return
			}
		}
	}
}

// cutComment splits a line at a "#" that starts a word: names may hold one.
func cutComment(line string) (code, comment string) {
	for i := range len(line) {
		if line[i] == '#' && (i == 0 || line[i-1] <= ' ') {
			return line[:i], line[i+1:]
		}
	}
	return line, ""
}

func (s *statement) split(code string) {
	s.text, s.words = code, s.words[:0]
	for i := 0; i < len(code) && len(s.words) < maxWords; i++ {
		from := i
		for i < len(code) && code[i] > ' ' {
			i++
		}
		if i > from {
			s.words = append(s.words, word{code[from:i], from})
		}
	}
}

func (s *statement) at(word int) diag.Pos {
	const longestCounted = 1000 // bytes; past it, counting characters for each word would be quadratic
	if len(s.words) == 0 {
		return diag.Pos{File: s.file, Line: s.line}
	}
	column := s.words[min(word, len(s.words)-1)].offset
	if column <= longestCounted {
		column = utf8.RuneCountInString(s.text[:column])
	}
	return diag.Pos{File: s.file, Line: s.line, Column: column + 1}
}

// rest returns the line from a word on: a name, which may hold spaces or be in quotes.
func (s *statement) rest(word int) string {
	if word >= len(s.words) {
		return ""
	}
	return strings.Trim(s.text[s.words[word].offset:], " \t\"")
}

func (s *statement) number(word int, what string, fallback float64) float64 {
	if word >= len(s.words) {
		return fallback
	}
	if v, _, exact := scan.ParseNumber(s.words[word].text); exact {
		return v
	}
	return scan.Number(s.reporter, s.at(word), what, s.words[word].text, fallback)
}
