package route

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"footplate/content"
	"footplate/route/internal/csvrw"
)

// maxHints bounds the time spent seeking what was meant by unknown names, in a file that is all junk.
const maxHints = 1000

// A verdict is what to say of an unknown name.
type verdict struct {
	message string
	prose   bool // it was probably never meant as a command
}

func (b *builder) reportUnknown(c *csvrw.Command) {
	b.args.Open(c)
	defer b.args.Close()
	v, judged := b.verdicts[c.Name]
	if !judged {
		if v = (verdict{message: "more unknown commands follow, and are left out; is this file a route?"}); len(b.verdicts) < maxHints {
			v = judgeUnknown(c.Name)
			b.verdicts[c.Name] = v
		}
	}
	if v.prose {
		b.args.Warnf(c.Pos(), content.UnknownCommand, "%s", v.message)
	} else {
		b.commandsLost = true
		b.args.Errorf(c.Pos(), content.UnknownCommand, "%s", v.message)
	}
}

func judgeUnknown(unknown *csvrw.Name) verdict {
	namespace, name, qualified := strings.Cut(unknown.Key, ".")
	if !qualified {
		name = namespace
	}
	var namespaces, siblings, elsewhere []string
	for _, known := range commands() {
		space, rest, _ := strings.Cut(known.name, ".")
		namespaces = append(namespaces, space)
		if strings.EqualFold(space, namespace) {
			siblings = append(siblings, rest)
		}
		if strings.EqualFold(rest, name) && name != "" {
			elsewhere = append(elsewhere, known.name)
		}
	}
	slices.Sort(elsewhere)
	hint := content.DidYouMean(namespace, slices.Values(namespaces))
	switch written := unknown.Written; {
	case qualified && siblings == nil && hint != "":
		return verdict{message: fmt.Sprintf("there is no namespace %q, so its commands are left out%s", namespace, hint)}
	case len(elsewhere) == 1 && strings.HasPrefix(written, "."): // one message for all that the missing line costs
		home, _, _ := strings.Cut(elsewhere[0], ".")
		return verdict{message: fmt.Sprintf(`this command belongs to %q, and is left out; put "With %[1]s" above it`, home)}
	case elsewhere != nil:
		return verdict{message: fmt.Sprintf(`%q is no command here, and is left out; did you mean "%s", or is a With line missing?`, written, strings.Join(elsewhere, `" or "`))}
	case qualified && siblings != nil || strings.HasPrefix(written, "."):
		advice := cmp.Or(content.DidYouMean(name, slices.Values(siblings)), "; correct it, or put a semicolon before it")
		return verdict{message: fmt.Sprintf("%q is no command, and is left out%s", written, advice)}
	default:
		return verdict{fmt.Sprintf("%q is no command; if it is a comment, put a semicolon before it", written), true}
	}
}
