package xfile

import (
	"strings"

	"footplate/content/scan"
)

type kind uint8

const (
	end kind = iota
	word
	number
	quoted
	opening
	closing
)

// token is a piece of a file. Commas, semicolons and GUIDs give none: exporters
// place the first two at whim, and every list has its length before it.
type token struct {
	kind         kind
	text         string
	value        float64
	line, column int // 0 in a binary file
}

// lexer gives the tokens of a text or a binary file, and then only the end.
type lexer interface{ next() token }

type textLexer struct {
	text      string
	at        int
	line      int
	lineStart int // moved on for each character of several bytes, so that columns count characters
}

// skipHeader passes "xof 0303txt 0032".
func (l *textLexer) skipHeader() {
	first := l.next()
	rest := l.text[l.at:]
	length := headerSize - len(first.text)
	if lineEnd := strings.IndexAny(rest, "\r\n"); lineEnd >= 0 {
		length = min(length, lineEnd)
	}
	l.at += max(0, min(length, len(rest)))
}

func (l *textLexer) next() token {
	for l.at < len(l.text) {
		c := l.text[l.at]
		switch {
		case c == '\n', c == '\r' && !strings.HasPrefix(l.text[l.at+1:], "\n"):
			l.at++
			l.line, l.lineStart = l.line+1, l.at
		case c <= ' ', c == ',', c == ';':
			l.at++
		case c == '#', c == '/' && strings.HasPrefix(l.text[l.at:], "//"):
			l.take("")
		case c == '<':
			l.take(">")
		default:
			return l.token(c)
		}
	}
	return token{line: l.line}
}

func (l *textLexer) token(c byte) token {
	t := token{line: l.line, column: l.at - l.lineStart + 1}
	switch c {
	case '{':
		t.kind, t.text = opening, "{"
		l.at++
	case '}':
		t.kind, t.text = closing, "}"
		l.at++
	case '"':
		l.at++
		t.kind, t.text = quoted, l.take(`"`)
	default:
		t.kind, t.text = word, l.word()
		if c-'0' < 10 || c == '-' || c == '+' || c == '.' {
			if v, numeric, _ := scan.ParseNumber(t.text); numeric {
				t.kind, t.value = number, v
			}
		}
	}
	return t
}

// take passes the text up to a closing mark, or else to the end of the line, and returns it.
func (l *textLexer) take(mark string) string {
	from := l.at
	for ; l.at < len(l.text) && l.text[l.at] != '\n' && l.text[l.at] != '\r'; l.at++ {
		if mark != "" && l.text[l.at] == mark[0] {
			l.at++
			return l.text[from : l.at-1]
		}
		l.countCharacter()
	}
	return l.text[from:l.at]
}

func (l *textLexer) countCharacter() {
	if l.text[l.at]&0xc0 == 0x80 {
		l.lineStart++
	}
}

func (l *textLexer) word() string {
	from := l.at
	for l.at++; l.at < len(l.text); l.at++ {
		c := l.text[l.at]
		if c-'0' < 10 {
			continue
		}
		// Microsoft's C library prints what is no number as "1.#QNAN0".
		comment := c == '#' && l.text[l.at-1] != '.' || c == '/' && strings.HasPrefix(l.text[l.at:], "//")
		if c <= ' ' || c == ';' || c == ',' || c == '{' || c == '}' || c == '"' || c == '<' || comment {
			break
		}
		l.countCharacter()
	}
	return l.text[from:l.at]
}
