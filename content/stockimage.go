package content

import (
	"path"
	"strings"

	"footplate/content/diag"
)

// StandIn is the code of the note that a built-in file takes the place of one that came with BVE.
const StandIn diag.Code = "stand-in"

// findImage is Find for an object's texture. BVE 2 came with pictures of signals that old objects
// use without supplying them, so one of those that is missing has a built-in stand-in.
func (ld *Loader) findImage(dir File, reference string, at diag.Pos) File {
	name := path.Base(strings.ToLower(strings.ReplaceAll(strings.TrimSpace(reference), `\`, "/")))
	stem, ok := strings.CutSuffix(name, ".bmp")
	if ok && strings.HasPrefix(stem, "signal") {
		_, supplied := ld.Probe(dir, reference)
		if f, ok := Builtin().Find("Railway/Object/Default/Bitmap/" + stem + ".png"); ok && !supplied {
			ld.Notef(at, StandIn, "\"%s\" came with BVE 2, and is not installed; a plain stand-in is shown", reference)
			return f
		}
	}
	f, _ := ld.Find(dir, reference, at)
	return f
}
