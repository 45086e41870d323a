package config

import (
	"os"
	"strings"
	"testing"
)

func TestSavingKeepsTheUsersComments(t *testing.T) {
	s := storeWith(t, strings.ReplaceAll(`# My laptop
version = 1
sound.volume = 60 # the neighbours
[picture] # slow card
# 900 was too far
viewing_distance = 500
[speech]
program = [ # first
  # second
  'say#it', # third
]
[keys]
HORN = ['G'] # was Enter
[devices.'USB # 2']
buttons = {EB = ['Button3']} # red one
# the end`, "\n", "\r\n"))
	var texts [2]string
	for i := range texts {
		s.Picture.Distance, s.Keys = 700+float64(i), nil
		save(t, s)
		data, _ := os.ReadFile(s.Path())
		texts[i] = string(data)
	}
	for _, want := range []string{
		"# My laptop\nversion = 2\n", "volume = 60.0 # the neighbours\n", "[picture] # slow card\n# 900 was too far\nviewing_distance = 700.0\n",
		"# first\n# second\n# third\nprogram = ['say#it']\n", ".buttons] # red one\n", "# the end\n# was Enter\n", "# Degrees, from top to bottom.\n",
	} {
		if !strings.Contains(texts[0], want) {
			t.Errorf("%q is not in\n%s", want, texts[0])
		}
	}
	if again := OpenIn(s.Dir); again.ReadErr != nil || texts[1] != strings.Replace(texts[0], "700.0", "701.0", 1) {
		t.Errorf("a second save gives %v and\n%s", again.ReadErr, texts[1])
	}
}
