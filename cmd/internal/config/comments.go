package config

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A statement is a key with its value, or a table's heading, in a TOML file.
type statement struct {
	key    string   // with those of the tables around it
	at     int      // the byte at which its own key starts
	above  []string // comments on the lines before it, and inside its value
	beside string   // the comment at the end of its line
}

// statements returns those of a valid TOML text, and the comments after the last.
func statements(text string) (all []statement, after []string) {
	p := unstable.Parser{KeepComments: true}
	p.Reset([]byte(text))
	table := ""
	for p.NextExpression() {
		node := p.Expression()
		after = appendComments(after, node)
		if node.Kind == unstable.Comment {
			continue
		}
		s := statement{above: after, at: -1}
		for parts := node.Key(); parts.Next(); {
			s.key += string(parts.Node().Data) + "\x00"
			if s.at < 0 {
				s.at = int(parts.Node().Raw.Offset)
			}
		}
		if node.Kind == unstable.KeyValue {
			s.key = table + s.key
		} else {
			table = s.key
		}
		if node.Next() != nil {
			s.beside = strings.TrimSpace(string(node.Next().Data))
		}
		all, after = append(all, s), nil
	}
	return all, after
}

// appendComments appends a node, if it is a comment, and the comments inside it.
func appendComments(dst []string, node *unstable.Node) []string {
	if node.Kind == unstable.Comment {
		dst = append(dst, strings.TrimSpace(string(node.Data)))
	}
	for children := node.Children(); children.Next(); {
		dst = appendComments(dst, children.Node())
	}
	return dst
}

// withCommentsOf gives each key of a text that was just encoded, with a key to a line, the comments
// that it had in an earlier one. The comments of a key that is gone go to the end.
func withCommentsOf(earlier, text string) string {
	old, ending := statements(earlier)
	left := map[string]statement{}
	for _, s := range old {
		left[s.key] = s
	}
	var out strings.Builder
	encoded, _ := statements(text)
	for i, s := range encoded {
		was := left[s.key]
		delete(left, s.key)
		line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:s.at], '\n')+1:], "\n")
		if i > 0 && strings.HasPrefix(line, "[") {
			out.WriteString("\n")
		}
		if len(was.above) > 0 {
			s.above = was.above
		}
		if was.beside != "" {
			line += " " + was.beside
		}
		writeLines(&out, append(s.above, line))
	}
	for _, s := range old {
		_, gone := left[s.key]
		for _, comment := range append(s.above, s.beside) {
			if gone && comment != "" && !slices.Contains(ending, comment) {
				ending = append(ending, comment)
			}
		}
	}
	writeLines(&out, ending)
	return out.String()
}

func writeLines(out *strings.Builder, lines []string) {
	for _, line := range lines {
		out.WriteString(line + "\n")
	}
}
