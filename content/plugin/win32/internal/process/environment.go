package process

import (
	"strings"
	"time"

	"footplate/content/plugin/internal/sandbox"
)

// Now returns the time on the guest's clock.
func (p *Process) Now() time.Time { return time.Unix(0, p.Clock).UTC() }

// Random returns the next of a fixed row of numbers, for a guest that asks for true chance.
func (p *Process) Random() uint32 {
	p.Charge(10)
	address := p.Static("chance", 8)
	state := p.Load(address, 8)*6364136223846793005 + 1442695040888963407
	p.Store(address, 8, state)
	return uint32(state >> 32)
}

func variableKey(name string) string { return "%" + strings.ToUpper(sandbox.Printable(name)) }

// Variable returns the address of the narrow value of an environment variable, or 0.
func (p *Process) Variable(name string) uint32 {
	p.Charge(200 + 12*len(name))
	return p.Statics[variableKey(name)]
}

// SetVariable sets an environment variable. An empty value removes it.
func (p *Process) SetVariable(name string, value Chars) {
	p.Free(p.Variable(name))
	delete(p.Statics, variableKey(name))
	if len(value) > 0 {
		p.Once(variableKey(name), func() uint32 { return p.NewString(value, Narrow) })
	}
}
