package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"footplate/content/diag"
	"footplate/content/scan"
)

// maxHints bounds the time spent seeking what was meant by unknown names, in a file that is all junk.
const maxHints = 1000

// rwSections are the headings of an RW route.
var rwSections = []string{"Options", "Route", "Train", "Object", "Cycle", "Signal", "Railway"}

// sectionsOf lists the headings under which an RW route has some commands.
func sectionsOf(commands []string) string {
	renamed := map[string]string{"Structure": "Object", "Texture": "Object", "Track": "Railway"}
	var headings []string
	for _, command := range commands {
		namespace, _, _ := strings.Cut(command, ".")
		headings = append(headings, "["+cmp.Or(renamed[namespace], namespace)+"]")
	}
	return strings.Join(slices.Compact(headings), " or ")
}

// An explanation is what to say of an unknown name.
type explanation struct {
	message string
	isProse bool // it was probably never meant as a command
	nearest scan.Suggestion
}

// UnknownNames reports the commands whose names mean nothing, with what may have been meant.
type UnknownNames struct {
	Known      []string // the name of every command, with its namespace
	AnyCommand bool     // some of those reported were meant as commands

	explanations map[*Name]explanation
}

// Report reports the command that is open.
func (u *UnknownNames) Report(a *Args) {
	name := a.command.Name
	v, explained := u.explanations[name]
	if !explained {
		if u.explanations == nil {
			u.explanations = map[*Name]explanation{}
		}
		v = explanation{message: "more unknown commands follow, and are left out; is this file a route?"}
		if len(u.explanations) < maxHints {
			v = u.explain(name, a.rw)
			u.explanations[name] = v
		}
	}
	if v.isProse {
		fix := diag.Fix{Pos: a.At(), Old: name.Written, New: ";" + name.Written}
		diag.Offering(a, fix).Warnf(a.At(), diag.UnknownCommand, "%s", v.message)
	} else {
		u.AnyCommand = true
		v.nearest.Offer(a, a.At()).Errorf(a.At(), diag.UnknownCommand, "%s", v.message)
	}
}

func (u *UnknownNames) explain(unknown *Name, rw bool) explanation {
	namespace, name, qualified := strings.Cut(unknown.Key, ".")
	if !qualified {
		name = namespace
	}
	dot := "" // a suggestion is spelt as it must be typed
	if strings.HasPrefix(unknown.Written, ".") {
		dot = "."
	}
	var spaces, siblings, elsewhere []string
	for _, known := range u.Known {
		space, rest, _ := strings.Cut(known, ".")
		spaces = append(spaces, space)
		if strings.EqualFold(space, namespace) {
			siblings = append(siblings, dot+rest)
		}
		if strings.EqualFold(rest, name) && name != "" {
			elsewhere = append(elsewhere, known)
		}
	}
	slices.Sort(elsewhere)
	hint := scan.DidYouMean(namespace, slices.Values(spaces))
	switch written := unknown.Written; {
	case written != "" && isDigit(written[0]): // a track position that has run into its commands
		return explanation{message: fmt.Sprintf("%q is neither a track position nor a command, and is left out", written)}
	case rw && qualified && siblings == nil && !strings.Contains(written, "."):
		hint = cmp.Or(scan.DidYouMean(namespace, slices.Values(rwSections)), "; correct its heading")
		return explanation{message: fmt.Sprintf("there is no section [%s], so its commands are left out%s", namespace, hint)}
	case rw && elsewhere != nil:
		return explanation{message: fmt.Sprintf("%q does not belong in this section, and is left out; put it under %s", written, sectionsOf(elsewhere))}
	case qualified && siblings == nil && hint != "":
		return explanation{message: fmt.Sprintf("there is no namespace %q, so its commands are left out%s", namespace, hint)}
	case len(elsewhere) == 1 && strings.HasPrefix(written, "."): // one message for all that the missing line costs
		home, _, _ := strings.Cut(elsewhere[0], ".")
		return explanation{message: fmt.Sprintf(`this command belongs to %q, and is left out; put "With %[1]s" above it`, home)}
	case len(elsewhere) == 1 && !qualified:
		home, rest, _ := strings.Cut(elsewhere[0], ".")
		return explanation{message: fmt.Sprintf(`%q is no command, and is left out; write %q, or ".%s" under "With %s"`, written, elsewhere[0], rest, home)}
	case elsewhere != nil:
		return explanation{message: fmt.Sprintf(`%q is no command here, and is left out; did you mean "%s", or is a With line missing?`, written, strings.Join(elsewhere, `" or "`))}
	case qualified && siblings != nil || strings.HasPrefix(written, "."):
		nearest := scan.Suggest(dot+name, slices.Values(siblings))
		advice := cmp.Or(nearest.Hint(), "; correct it, or put a semicolon before it")
		start := len(written) - len(nearest.Wrong) // after the namespace, if that is written
		if nearest.Name == "" || start < 0 || !strings.EqualFold(written[start:], nearest.Wrong) {
			nearest = scan.Suggestion{}
		} else {
			nearest.Wrong, nearest.Name = written, written[:start]+nearest.Name
		}
		return explanation{message: fmt.Sprintf("%q is no command, and is left out%s", written, advice), nearest: nearest}
	default:
		return explanation{message: fmt.Sprintf("%q is no command; if it is a comment, put a semicolon before it", written), isProse: true}
	}
}
