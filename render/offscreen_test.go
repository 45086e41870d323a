//go:build cgo && linux

package render

const drawsOffscreen = true
