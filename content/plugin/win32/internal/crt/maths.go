package crt

import (
	"math"

	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/process"
)

const mathsCost = 30

func single(bits uint32) float64 { return float64(math.Float32frombits(bits)) }

// addMaths adds each function in the four ways that compilers call it: with doubles, with floats, with
// the stack of the x87, and with the registers of SSE.
func addMaths(t table) {
	for name, f := range map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "log": math.Log, "log10": sandbox.Log10, "log2": math.Log2,
		"log1p": math.Log1p, "logb": math.Logb, "sqrt": math.Sqrt, "cbrt": math.Cbrt, "erf": math.Erf, "erfc": math.Erfc,
		"tgamma": math.Gamma, "fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "trunc": math.Trunc,
		"rint": math.RoundToEven, "nearbyint": math.RoundToEven, "chgsign": func(x float64) float64 { return -x },
	} {
		addFunction(t, name, 1, func(_ guest, x, _ float64) float64 { return f(x) })
	}
	for name, f := range map[string]func(x, y float64) float64{
		"pow": math.Pow, "atan2": math.Atan2, "hypot": math.Hypot, "copysign": math.Copysign, "fdim": math.Dim,
		"nextafter": math.Nextafter, "fmin": ignoringNaN(math.Min), "fmax": ignoringNaN(math.Max),
	} {
		addFunction(t, name, 2, func(_ guest, x, y float64) float64 { return f(x, y) })
	}
	for name, f := range map[string]func(x, y float64) float64{"fmod": math.Mod, "remainder": math.Remainder} {
		addFunction(t, name, 2, func(p guest, x, y float64) float64 {
			_, from := math.Frexp(x)
			_, to := math.Frexp(y)
			p.Charge(5 * max(from-to, 0))
			return f(x, y)
		})
	}
	t.C("nextafterf _nextafterf", func(p guest, a args) uint32 {
		return p.Real(float64(math.Nextafter32(math.Float32frombits(a[0]), math.Float32frombits(a[1]))))
	})
	addFloatParts(t)
	addFloatClasses(t)
}

func ignoringNaN(f func(x, y float64) float64) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x):
			return y
		case math.IsNaN(y):
			return x
		}
		return f(x, y)
	}
}

func addFunction(t table, name string, count int, apply func(p guest, x, y float64) float64) {
	f := func(p guest, x, y float64) float64 {
		p.Charge(mathsCost)
		if count == 1 {
			y = 0
		}
		result := apply(p, x, y)
		if math.IsNaN(result) {
			if !math.IsNaN(x) && !math.IsNaN(y) {
				setErrno(p, outOfDomain)
			}
			return math.Float64frombits(0xfff8 << 48) // the same on every host
		}
		return result
	}
	t.C(name+" _"+name+" "+name+"l", func(p guest, a args) uint32 { return p.Real(f(p, a.Double(0), a.Double(2))) })
	t.C(name+"f _"+name+"f", func(p guest, a args) uint32 { return p.Real(float64(float32(f(p, single(a[0]), single(a[1]))))) })
	t.C("_CI"+name, func(p guest, _ args) uint32 {
		y := 0.0
		if count == 2 {
			y = p.CPU.FPU.Pop()
		}
		return p.Real(f(p, p.CPU.FPU.Pop(), y))
	})
	t.C("_libm_sse2_"+name+"_precise __libm_sse2_"+name, func(p guest, _ args) uint32 {
		x, y := &p.CPU.Vectors[0], &p.CPU.Vectors[1]
		x.SetLane(0, 8, math.Float64bits(f(p, math.Float64frombits(x.Lane(0, 8)), math.Float64frombits(y.Lane(0, 8)))))
		return 0
	})
	t.C("__libm_sse2_"+name+"f", func(p guest, _ args) uint32 {
		x, y := &p.CPU.Vectors[0], &p.CPU.Vectors[1]
		x.SetLane(0, 4, uint64(math.Float32bits(float32(f(p, single(uint32(x.Lane(0, 4))), single(uint32(y.Lane(0, 4))))))))
		return 0
	})
}

func addFloatParts(t table) {
	t.C("ldexp scalbn scalbln _scalb", func(p guest, a args) uint32 { return p.Real(math.Ldexp(a.Double(0), int(int32(a[2])))) })
	t.C("scalbnf", func(p guest, a args) uint32 {
		return p.Real(float64(float32(math.Ldexp(single(a[0]), int(int32(a[1]))))))
	})
	t.C("frexp", func(p guest, a args) uint32 {
		fraction, exponent := math.Frexp(a.Double(0))
		p.SetWord(a[2], uint32(exponent))
		return p.Real(fraction)
	})
	t.C("modf", func(p guest, a args) uint32 {
		whole, fraction := math.Modf(a.Double(0))
		p.Store(a[2], 8, math.Float64bits(whole))
		return p.Real(fraction)
	})
	t.C("modff", func(p guest, a args) uint32 {
		whole, fraction := math.Modf(single(a[0]))
		p.SetWord(a[1], math.Float32bits(float32(whole)))
		return p.Real(fraction)
	})
	t.C("fma", func(p guest, a args) uint32 { return p.Real(math.FMA(a.Double(0), a.Double(2), a.Double(4))) })
	t.C("nan nanf", func(p guest, _ args) uint32 { return p.Real(math.NaN()) })
	toInteger := func(p guest, _ args) uint32 { return p.Long(uint64(p.CPU.FPU.PopInteger())) }
	t.C("_ftol _ftol2 _ftol2_sse", toInteger)
	for name, round := range map[string]func(float64) float64{"round": math.Round, "rint": math.RoundToEven} {
		t.C("l"+name+" ll"+name, func(p guest, a args) uint32 { p.Real(round(a.Double(0))); return toInteger(p, a) })
		t.C("l"+name+"f ll"+name+"f", func(p guest, a args) uint32 { p.Real(round(single(a[0]))); return toInteger(p, a) })
	}
	addVariable(t, "_HUGE", "", func(p guest) uint32 { return p.Once("infinity", func() uint32 { return p.Record(0, 0x7ff00000) }) })
}

// class returns what fpclassify does, for a format whose least normal number is given.
func class(x, leastNormal float64) uint32 {
	switch {
	case math.IsNaN(x):
		return 2
	case math.IsInf(x, 0):
		return 1
	case x == 0:
		return 0
	case math.Abs(x) < leastNormal:
		return 0xfffffffe
	}
	return 0xffffffff
}

func addFloatClasses(t table) {
	const leastDouble, leastSingle = 0x1p-1022, 0x1p-126
	t.C("_isnan", func(_ guest, a args) uint32 { return process.Bool(math.IsNaN(a.Double(0))) })
	t.C("_finite", func(_ guest, a args) uint32 { return process.Bool(int32(class(a.Double(0), leastDouble)) <= 0) })
	t.C("_dclass _ldclass", func(_ guest, a args) uint32 { return class(a.Double(0), leastDouble) })
	t.C("_fdclass", func(_ guest, a args) uint32 { return class(single(a[0]), leastSingle) })
	t.C("_dtest _ldtest", func(p guest, a args) uint32 { return class(math.Float64frombits(p.Load(a[0], 8)), leastDouble) })
	t.C("_fdtest", func(p guest, a args) uint32 { return class(single(p.Word(a[0])), leastSingle) })
	t.C("_dsign _ldsign", func(_ guest, a args) uint32 { return a[1] >> 16 & 0x8000 })
	t.C("_fdsign", func(_ guest, a args) uint32 { return a[0] >> 16 & 0x8000 })
	order := func(x, y float64) uint32 {
		return process.Bool(x < y) | process.Bool(x == y)<<1 | process.Bool(x > y)<<2
	}
	t.C("_dpcomp _ldpcomp", func(_ guest, a args) uint32 { return order(a.Double(0), a.Double(2)) })
	t.C("_fdpcomp", func(_ guest, a args) uint32 { return order(single(a[0]), single(a[1])) })
	t.C("_fpclass", func(_ guest, a args) uint32 {
		kind := class(a.Double(0), leastDouble)
		if kind == 2 {
			return 2
		}
		steps := [...]uint32{1, 2, 0, 3}[kind+2] // from zero: denormal, normal, zero and infinite
		if math.Signbit(a.Double(0)) {
			return 0x20 >> steps
		}
		return 0x40 << steps
	})
}

// addFloatState adds the control of rounding and precision. Exceptions stay masked.
func addFloatState(t table) {
	const allMasked, roundingBits, precisionBits = 0x8001f, 0x300, 0x30000
	control := func(p guest, value, mask uint32) uint32 {
		c := p.CPU
		word := uint32(c.FPU.Control)
		now := (allMasked|word>>2&roundingBits|[...]uint32{2, 1, 1, 0}[word>>8&3]<<16)&^mask | value&mask
		c.FPU.Control = uint16(word&^0xf00 | now&roundingBits<<2 | [...]uint32{3, 2, 0, 0}[now&precisionBits>>16]<<8)
		if mask&roundingBits != 0 {
			c.MXCSR = c.MXCSR&^0x6000 | now&roundingBits<<5
		}
		return now
	}
	t.C("_controlfp _control87", func(p guest, a args) uint32 { return control(p, a[0], a[1]) })
	t.C("_controlfp_s", func(p guest, a args) uint32 { p.Put(a[0], control(p, a[1], a[2])); return 0 })
	t.C("fegetround", func(p guest, _ args) uint32 { return control(p, 0, 0) & roundingBits })
	t.C("fesetround", func(p guest, a args) uint32 { control(p, a[0], roundingBits); return 0 })
	t.C("_fpreset", func(p guest, _ args) uint32 { p.CPU.FPU.Reset(0x27f); return 0 })
	t.C("_clearfp _statusfp", process.Returns(0))
	t.C("_except1", func(p guest, a args) uint32 { return p.Real(a.Double(4)) })
}
