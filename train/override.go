package train

import "footplate/train/internal/safety"

// OverrideStop does what a driver must to pass a live train stop with authority, where the
// safety system has a key for that. Under the others the train is tripped, and then reset.
func (t *Train) OverrideStop() {
	if t.SafetyName() == british {
		t.Apply(KeyCommand(safety.KeyC1, Tap))
	}
}
