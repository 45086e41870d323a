package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"footplate/cmd/internal/addon/edit"
)

// Carry makes the imported parts of an .animated file move with their parents in the model. The format
// has no parents, so a child with no formula of its own is given its parent's pivot and motions.
// A tool calls it after it has changed a part. It may move the lines of later sections.
func Carry(step *edit.Step, animatedFile string) error {
	for j := range importsOf(step, animatedFile) {
		var err error
		j.document, err = step.Open(animatedFile)
		if err == nil {
			err = j.carry()
		}
		if err == nil {
			err = j.saveRecord()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	formulaKey = regexp.MustCompile(`(?i)(function|functionrpn|script)$`)
	motionKey  = regexp.MustCompile(`(?i)^(rotate|translate)[xyz]`)
)

// motions returns the keys that turn or slide a section, or nil if it has no formula for either.
func motions(s edit.Section) []edit.Key {
	keys := slices.DeleteFunc(slices.Clone(s.Keys), func(k edit.Key) bool { return !motionKey.MatchString(k.Name) })
	if !slices.ContainsFunc(keys, isFormula) {
		return nil
	}
	slices.SortFunc(keys, func(a, b edit.Key) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return keys
}

func isFormula(k edit.Key) bool { return formulaKey.MatchString(k.Name) }

func checksumOf(keys []edit.Key) string {
	if keys == nil {
		return ""
	}
	return checksum([]byte(strings.ToLower(fmt.Sprint(keys))))
}

// hasOwnMotion reports whether the user has made a part turn or slide.
func hasOwnMotion(s edit.Section, p part) bool {
	return motions(s) != nil && checksumOf(motions(s)) != p.Carried
}

// movesItself reports whether the user has given a part any formula.
func movesItself(s edit.Section, p part) bool {
	return hasOwnMotion(s, p) || slices.ContainsFunc(s.Keys, func(k edit.Key) bool { return isFormula(k) && !motionKey.MatchString(k.Name) })
}

func (j *job) carry() error {
	sections := j.sections()
	carriers := map[string]edit.Section{} // the section whose motions each part has
	changes := map[int]change{}
	for i := range j.record.Parts {
		p := &j.record.Parts[i]
		s, listed := sections[j.key(p.File)]
		carrier := carriers[p.Parent]
		if hasOwnMotion(s, *p) {
			if carrier.Line > 0 {
				j.note("%q has a motion of its own, so it does not move with %q", p.Name, p.Parent)
			}
			carriers[p.Name], p.Carried = s, ""
			continue
		}
		carriers[p.Name] = carrier
		if listed && (carrier.Line > 0 || p.Carried != "") {
			changes[s.Line] = func(d *edit.Document, s edit.Section) error { return j.follow(d, s, p, carrier) }
		}
	}
	return j.apply(changes)
}

// followsParent marks the line that moves a child's mesh from its parent's pivot to its own place.
const followsParent = " ; from its parent's pivot"

// follow gives a part the pivot and motions of a carrier, or its own again if the carrier is the zero value.
func (j *job) follow(d *edit.Document, s edit.Section, p *part, carrier edit.Section) error {
	position, wanted := edit.Vector(s.Value("Position")), p.directions()
	err := j.editAdded(p.File, func(lines []string) []string {
		lines = slices.DeleteFunc(lines, func(line string) bool {
			shift, ours := strings.CutSuffix(strings.TrimSpace(line), followsParent)
			if ours {
				position = position.Add(edit.Vector(strings.TrimPrefix(shift, "TranslateAll")))
			}
			return ours
		})
		if carrier.Line == 0 {
			return lines
		}
		pivot := edit.Vector(carrier.Value("Position"))
		shift := position.Sub(pivot)
		position, wanted = pivot, motions(carrier)
		return slices.Insert(lines, 0, "TranslateAll "+edit.Numbers(shift[:]...)+followsParent+"\r\n")
	})
	if err != nil {
		return err
	}
	var keys []edit.Key
	for _, k := range s.Keys {
		if motionKey.MatchString(k.Name) && !slices.Contains(wanted, k) {
			keys = append(keys, edit.Key{Name: k.Name})
		}
	}
	p.Carried = checksumOf(motions(edit.Section{Keys: wanted}))
	keys = append(keys, edit.Key{Name: "Position", Value: edit.Renumber(s.Value("Position"), position[:]...)})
	return setKeys(d, s.Line, append(keys, wanted...))
}
