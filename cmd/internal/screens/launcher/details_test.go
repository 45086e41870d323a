package launcher

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/logbook"
	"footplate/train"
)

// reads reports whether some text on the screen holds a phrase.
func (p player) reads(phrase string) (found bool) {
	p.UI.OnLabel = func(text string) { found = found || strings.Contains(text, phrase) }
	p.Do()
	p.UI.OnLabel = nil
	return found
}

func TestTheOfferOfAnotherPluginIsRememberedAndShownUnderMore(t *testing.T) {
	p := sit(t, newStore(t, map[string]string{"Train/unit/train.dat": unit(t)}))
	p.Click("Trains")
	p.search("trains", "unit")
	p.Until("the train is read", func() bool { return p.detailsOf(p.train()) != nil })
	p.detailsOf(p.train()).Plugin = train.PluginStatus{Err: errors.New("a.dll: it is missing"), Offer: "b.dll"}
	p.Do()
	p.Click("Use b.dll instead")
	if !p.Sees("More (1)") {
		t.Error("More does not count the choice")
	}
	safety := p.restart().choice().Safety
	if safety != train.OfferedSafety {
		t.Errorf("after a restart the safety system is %q", safety)
	}
}

func TestANewlyInstalledRouteIsChosenAndListedInItsPlace(t *testing.T) {
	p := sit(t, newStore(t, map[string]string{"Railway/Route/Abbey.csv": valley}))
	p.Do(input.Event{Kind: input.FileDropped, Path: zipOf(t, filepath.Join(t.TempDir(), "Valley.zip"), valleyPath, valley)})
	p.await("OK")
	p.Press("Enter")
	p.settle()
	names := p.rowNames()
	if !slices.Equal(names[len(names)-2:], []string{"Abbey", "Valley"}) || p.routes.chosen.Title != "Valley" || p.Sees("OK") {
		t.Errorf("the list is %q, and %q is chosen", names, p.routes.chosen.Title)
	}
}

func TestADriveWithNoStopIsNotScoredOutOfNothing(t *testing.T) {
	store := newStore(t, nil)
	addOn := logbook.AddOn{Title: "Valley", Path: valleyPath}
	err := logbook.In(store.Dir).Write(logbook.Entry{ID: "a", When: time.Now(), Route: addOn, Train: addOn, Score: -7}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	logbook.In(store.Dir).Read().Print(&printed)
	p := sit(t, store)
	p.Click("Logbook")
	p.Until("it shows the score", func() bool { return p.reads("-7") })
	if p.reads("of 0") || strings.Contains(printed.String(), "of 0") {
		t.Errorf("the page or the command scores it out of 0:\n%s", &printed)
	}
}

func TestTextWithNoFontSaysWhichToInstall(t *testing.T) {
	p := sit(t, newStore(t, map[string]string{valleyPath: "\ufeff" + strings.Replace(valley, "Up the valley", "谷の路線", 1)}))
	if p.reads("Noto") {
		t.Error("a font is asked for with the built-in line")
	}
	p.search("routes", "valley")
	asked := p.reads("Noto")
	if asked == ui.CanDraw("谷") {
		t.Errorf("a font is asked for: %v", asked)
	}
}
