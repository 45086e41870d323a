package syntax

import (
	"footplate/content/diag"
	"footplate/content/scan"
)

// CheckCount warns of a number other than 0 beyond the arguments that the command takes. It may be
// meant to do something, or be half of a number with a decimal comma.
func (a *Args) CheckCount(takes int) {
	for i := max(takes, a.read); i < len(a.fields) && a.read > 0; i++ {
		text := a.fields[i].text
		v, _, exact := scan.ParseNumber(text)
		if text != "" && !exact { // what follows is a remark
			return
		}
		if v != 0 {
			a.Warnf(a.Pos(i), diag.ExtraArguments, "%s has more arguments than it takes, so %q is ignored; remove it, or look for a separator that should be a point", a.Name(), text)
			return
		}
	}
}
