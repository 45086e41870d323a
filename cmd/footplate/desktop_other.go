//go:build !windows

package main

// leaveForDesktop does nothing: only Windows opens a console for a program started from the desktop.
func (*console) leaveForDesktop() (left bool) { return false }
