package content_test

import (
	"strings"
	"testing"

	"footplate/content/internal/meshtest"
)

func TestOtherSimulatorsObjectsAreNamedAsUnsupported(t *testing.T) {
	for name, mention := range map[string]string{"a.l3dobj": "Loksim", "a.L3DGRP": "Loksim", "a.s": "Microsoft", "a.3ds": ".obj"} {
		r := meshtest.Load(name, "").Finds(t, "0:0 error unsupported")
		if r.Mesh != nil || !strings.Contains(r.Findings[0].Message, mention) {
			t.Errorf("%s: %v", name, r.Findings)
		}
	}
}
