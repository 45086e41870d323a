package addon

import (
	"fmt"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/routefile"
)

// The codes of findings about an add-on as a whole.
const (
	TrainNotFound    diag.Code = "train-not-found"
	FolderUnreadable diag.Code = "folder-unreadable"
	Unusable         diag.Code = "unusable"
)

// Options are the user's choices in loading. The zero value leaves everything to the add-on.
type Options struct {
	Encoding string // must be one that content.NewLoader knows
	Seed     uint64
}

// Loader returns a loader for one add-on.
func (o Options) Loader() *content.Loader {
	ld, err := content.NewLoader(content.LoaderOptions{Encoding: o.Encoding})
	if err != nil {
		panic(err) // encodings are checked where users give them
	}
	return ld
}

// BuiltinRoute returns the built-in line.
func BuiltinRoute() content.File {
	f, _ := content.Builtin().Find("Railway/Route/Footplate/Day.csv")
	return f
}

// BuiltinTrain returns the built-in train.
func BuiltinTrain() content.File {
	f, _ := content.Builtin().Find("Train/Footplate")
	return f
}

// LoadObject loads an object on its own.
func LoadObject(ld *content.Loader, f content.File) (*anim.Object, error) {
	ld.DetectEncoding(f)
	if o := anim.Load(ld, f, diag.Pos{}); o != nil {
		return o, nil
	}
	return nil, fmt.Errorf("%s holds no object that can be used", f)
}

// MissingTrain says that a route's train is not installed, and what to do.
func MissingTrain(r *route.Route) string {
	text := fmt.Sprintf("the route's train \"%s\" is not in the library's Train folder; put it there, or choose another with --train", r.Train)
	if isScenario(r.File) {
		text = fmt.Sprintf("the scenario's vehicle \"%s\" is not found from %s; install the download that has it, or choose another with --train", r.Train, r.File.Dir())
	}
	if r.TrainURL != "" {
		text += "; the route says that it is at " + r.TrainURL
	}
	return text
}

func isScenario(f content.File) bool { return f.Exists() && routefile.FormatOf(f) == routefile.BVE5 }

// NoteTrain tells a route's loader if the train that it names is not installed.
func (s *Libraries) NoteTrain(ld *content.Loader, r *route.Route) {
	if _, ok := s.FindTrain(r.File, r.Train); !ok && r.Train != "" {
		ld.Notef(r.File.Pos(), TrainNotFound, "%s", MissingTrain(r))
	}
}
