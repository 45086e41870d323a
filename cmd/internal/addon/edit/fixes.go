package edit

import "footplate/content/diag"

// Apply makes fixes, which are ordered by place, in one pass over the text. It returns the indices of
// those that it made. It passes over one whose text is not at its place, lies in a directive, overlaps
// the one before, or does not suit the encoding.
func (d *Document) Apply(fixes []diag.Fix) (made []int, err error) {
	var all []replacement
	lines, done := d.lines(), 0
	for i, fix := range fixes {
		if fix.Pos.Line < 1 || fix.Pos.Line > len(lines) {
			continue
		}
		l := lines[fix.Pos.Line-1]
		from, to, ok := fix.In(d.at(l.span))
		if !ok || l.from+from < done || directive.MatchString(fix.Old) || insideDirective(d.text[l.from:l.from+from]) {
			continue
		}
		changed, with := d.narrow(span{l.from + from, l.from + to}, fix.New)
		if d.CanHold(with) {
			all, made, done = append(all, replacement{changed, with}), append(made, i), l.from+to
		}
	}
	err = d.replaceAll(all...)
	if err != nil {
		return nil, err
	}
	return made, nil
}
