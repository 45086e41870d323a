package library

import (
	"encoding/binary"
	"io/fs"
	"slices"

	"footplate/content/plugin/dotnet/interp"
)

// A stream holds its bytes as text, one to a character. A file is read whole when it is opened, and
// written when it is flushed. One that is opened for appending holds only what is still to be added.
const (
	streamPlace = iota
	streamPath
	streamAppends
	streamChanged
)

// A reader holds all its text, and has its place in the same slot as a stream.
const readerStream = 1

// A writer encodes into its stream at once. A StringWriter has no stream, and keeps its text.
const writerStream, writerEncoding, writerFlushes = 0, 1, 2

// The values of FileMode.
const (
	modeCreateNew = iota + 1
	modeCreate
	modeOpen
	modeOpenOrCreate
	modeTruncate
	modeAppend
)

func openFile(c call, stream value, path string, mode int) value {
	found := exists(c, path, false)
	switch {
	case mode == modeCreateNew && found:
		check(c, path, fs.ErrExist)
	case mode == modeTruncate && !found:
		check(c, path, fs.ErrNotExist)
	case mode == modeOpen || mode == modeOpenOrCreate && found:
		writeBytes(c, stream.R, readFile(c, path))
	case mode != modeAppend || !found:
		writeFile(c, path, nil, false)
	}
	copy(stream.R.Fields, []value{{}, c.NewString(path), boolean(mode == modeAppend), {}})
	return stream
}

// appendedTo returns how many bytes of a file come before those that its stream holds.
func appendedTo(c call, stream value) int64 {
	if !stream.Field(streamAppends).Bool() {
		return 0
	}
	return int64(len(readFile(c, stream.Field(streamPath).String())))
}

// unread returns what is left in a stream or a reader.
func unread(o *interp.Object) []uint16 { return o.Text[min(o.Fields[streamPlace].Int(), len(o.Text)):] }

// readChars takes up to n characters, or with -1 all that are left.
func readChars(c call, o *interp.Object, n int) []uint16 {
	text := unread(o)
	if n >= 0 && n < len(text) {
		text = text[:n]
	}
	c.Pay(len(text))
	o.Fields[streamPlace].N += int64(len(text))
	return text
}

func readBytes(c call, stream *interp.Object, n int) []byte {
	text := readChars(c, stream, n)
	data := make([]byte, len(text))
	for i, b := range text {
		data[i] = byte(b)
	}
	return data
}

func writeBytes(c call, stream *interp.Object, data []byte) {
	place := stream.Fields[streamPlace].Int()
	resizeText(c, stream, max(len(stream.Text), place+len(data)))
	for i, b := range data {
		stream.Text[place+i] = uint16(b)
	}
	stream.Fields[streamPlace], stream.Fields[streamChanged] = integer(place+len(data)), boolean(true)
}

func allBytes(c call, stream *interp.Object) []byte {
	return readBytes(c, &interp.Object{Text: stream.Text, Fields: make([]value, 1)}, -1)
}

func flush(c call, stream *interp.Object) {
	if stream == nil || stream.Fields[streamPath].R == nil || !stream.Fields[streamChanged].Bool() {
		return
	}
	data, appends := allBytes(c, stream), stream.Fields[streamAppends].Bool()
	stream.Fields[streamChanged] = value{}
	if appends {
		stream.Text, stream.Fields[streamPlace] = nil, value{}
	}
	writeFile(c, stream.Fields[streamPath].String(), data, appends)
}

// lineLength returns the length of the first line, without its end and with it.
func lineLength(text []uint16) (length, taken int) {
	length = slices.IndexFunc(text, func(c uint16) bool { return c == '\r' || c == '\n' })
	if length < 0 {
		return len(text), len(text)
	}
	if hasPrefix(text[length:], []uint16{'\r', '\n'}) {
		return length, length + 2
	}
	return length, length + 1
}

// readingMembers returns what streams and readers have in common.
func readingMembers() members {
	return members{
		"Read() ReadByte() Peek()": func(c call) value {
			text := unread(c.A[0].R)
			if len(text) == 0 {
				return integer(-1)
			}
			readChars(c, c.A[0].R, boolean(c.Method.Name != "Peek").Int())
			return integer(int(text[0]))
		},
		"Read(*,int,int) ReadBlock(*,int,int)": func(c call) value {
			into := part(c, 1)
			text := readChars(c, c.A[0].R, len(into))
			for i, char := range text {
				into[i] = integer(int(char))
			}
			return integer(len(text))
		},
	}
}

func streamMembers() members {
	seek := func(c call) value {
		origins := []int64{0, c.Field(streamPlace).N, int64(len(c.A[0].R.Text))}
		place := c.A[1].N + within(c, origins, c.Option("SeekOrigin").Int(), 1)[0]
		inRange(c, place >= 0 && place < 1<<31)
		*c.Field(streamPlace) = integer(int(place))
		return long(place)
	}
	return readingMembers().With(members{
		"get_Can*()":     interp.Always(boolean(true)),
		"get_Length()":   func(c call) value { return long(appendedTo(c, c.A[0]) + int64(len(c.A[0].R.Text))) },
		"get_Position()": func(c call) value { return long(appendedTo(c, c.A[0]) + c.Field(streamPlace).N) },
		"get_Name()":     interp.Getter(streamPath),
		"set_Position(long) Seek(long,SeekOrigin)": seek,
		"Write(byte[],int,int)":                    do(func(c call) { writeBytes(c, c.A[0].R, narrow[byte](part(c, 1))) }),
		"WriteByte(byte)":                          do(func(c call) { writeBytes(c, c.A[0].R, []byte{byte(c.A[1].N)}) }),
		"CopyTo(Stream)":                           do(func(c call) { writeBytes(c, c.Object(1), readBytes(c, c.A[0].R, -1)) }),
		"ToArray()":                                func(c call) value { return byteArray(c.Machine, allBytes(c, c.A[0].R)) },
		"Flush(bool?) Close() Dispose(bool?)":      do(func(c call) { flush(c, c.A[0].R) }),
		"SetLength(long)": do(func(c call) {
			resizeText(c, c.A[0].R, c.A[1].Int())
			*c.Field(streamChanged) = boolean(true)
		}),
	})
}

// streamAt returns the stream that is A[1], or opens the file that it names.
func streamAt(c call, mode int) value {
	if c.Param(1).Short == "string" {
		return openFile(c, c.New(c.Type("FileStream")), pathAt(c, 1), mode)
	}
	return ref(c.Object(1))
}

func write(c call, text []uint16) {
	if c.Method.Name == "WriteLine" {
		text = slices.Concat(text, interp.UTF16(newLine))
	}
	stream := c.Field(writerStream).R
	if stream == nil {
		c.AppendText(c.A[0].R, text)
		return
	}
	writeBytes(c, stream, encode(c, text, *c.Field(writerEncoding)))
	if c.Field(writerFlushes).Bool() {
		flush(c, stream)
	}
}

func newWriter(c call) {
	mode, e := modeCreate, c.Option("Encoding")
	if c.Option("bool").Bool() {
		mode = modeAppend
	}
	stream := streamAt(c, mode)
	*c.Field(writerStream), *c.Field(writerEncoding) = stream, e
	if appendedTo(c, stream)+stream.Field(streamPlace).N == 0 {
		writeBytes(c, stream.R, preamble(c, e))
	}
}

// binaryMembers returns those of BinaryReader and BinaryWriter, which hold only a stream.
func binaryMembers() members {
	const numbers = "bool|sbyte|byte|short|ushort|int|uint|long|ulong|float|double"
	take := func(c call, n int) []byte {
		data := readBytes(c, c.Field(0).R, n)
		if len(data) != n {
			c.Raise("EndOfStreamException", "Unable to read beyond the end of the stream.")
		}
		return data
	}
	put := func(data func(c call) []byte) interp.Func {
		return do(func(c call) { writeBytes(c, c.Field(0).R, data(c)) })
	}
	return members{
		".ctor(Stream)":                  interp.Setter(0),
		"get_BaseStream()":               interp.Getter(0),
		"Flush() Close() Dispose(bool?)": do(func(c call) { flush(c, c.Field(0).R) }),
		"ReadBytes(int)":                 func(c call) value { return byteArray(c.Machine, readBytes(c, c.Field(0).R, max(c.A[1].Int(), 0))) },
		"Write(" + numbers + ")":         put(func(c call) []byte { return numberBytes(c.A[1], c.Param(1)) }),
		"Write(byte[],int?,int?)":        put(func(c call) []byte { return narrow[byte](part(c, 1)) }),
		"Write(string)": put(func(c call) []byte {
			data := encode(c, c.Chars(1), value{})
			return append(binary.AppendUvarint(nil, uint64(len(data))), data...)
		}),
		"ReadBoolean() ReadByte() ReadSByte() ReadInt*() ReadUInt*() ReadSingle() ReadDouble()": func(c call) value {
			return c.Method.Return.Decode(take(c, c.Method.Return.Size()))
		},
		"ReadString()": text(func(c call) string {
			length := 0
			for shift, more := 0, true; more && shift <= 28; shift += 7 {
				b := take(c, 1)[0]
				length, more = length|int(b&0x7F)<<shift, b >= 0x80
			}
			return decode(c, take(c, length), value{}, false)
		}),
	}
}

func streamClasses() []class {
	const io = "System.IO."
	return []class{
		{Name: io + "BinaryReader", Implements: "IDisposable", Fields: "stream:Stream", Members: binaryMembers()},
		{Name: io + "BinaryWriter", Implements: "IDisposable", Fields: "stream:Stream", Members: binaryMembers()},
		{Name: io + "Stream", Implements: "IDisposable", Fields: "place:int path:string appends:bool changed:bool", Members: streamMembers()},
		{Name: io + "FileStream", Base: "Stream", Members: members{
			".ctor(string,FileMode,...)": do(func(c call) { openFile(c, c.A[0], pathAt(c, 1), c.A[2].Int()) }),
		}},
		{Name: io + "MemoryStream", Base: "Stream", Members: members{
			".ctor(int?)":             interp.Nothing,
			".ctor(byte[],int?,int?)": do(func(c call) { c.AppendText(c.A[0].R, narrow[uint16](part(c, 1))) }),
		}},
		{Name: io + "TextReader", Implements: "IDisposable", Fields: "place:int stream:Stream", Members: readingMembers().With(members{
			"Close() Dispose(bool?)": interp.Nothing,
			"get_BaseStream()":       interp.Getter(readerStream),
			"get_EndOfStream()":      test(func(c call) bool { return len(unread(c.A[0].R)) == 0 }),
			"ReadToEnd()":            chars(func(c call) []uint16 { return readChars(c, c.A[0].R, -1) }),
			"ReadLine()": func(c call) value {
				length, taken := lineLength(unread(c.A[0].R))
				if taken == 0 {
					return value{}
				}
				return c.NewChars(readChars(c, c.A[0].R, taken)[:length])
			},
		})},
		{Name: io + "StringReader", Base: "TextReader", Members: members{".ctor(string)": do(func(c call) { c.AppendText(c.A[0].R, c.Chars(1)) })}},
		{Name: io + "StreamReader", Base: "TextReader", Members: members{".ctor(string|Stream,Encoding?,bool?,int?)": do(func(c call) {
			*c.Field(readerStream) = streamAt(c, modeOpen)
			c.AppendText(c.A[0].R, interp.UTF16(decode(c, readBytes(c, c.Field(readerStream).R, -1), c.Option("Encoding"), true)))
		})}},
		{Name: io + "TextWriter", Implements: "IDisposable", Fields: "stream:Stream encoding:Encoding flushes:bool", Members: members{
			"Write*(*?) Write*(char[],int,int)":                   do(func(c call) { write(c, shownAt(c, 1)) }),
			"Write*(string,object[]) Write*(string,object,*?,*?)": do(func(c call) { write(c, composite(c, 1)) }),
			"Flush() Close() Dispose(bool?)":                      do(func(c call) { flush(c, c.Field(writerStream).R) }),
			"get_BaseStream()":                                    interp.Getter(writerStream),
			"set_AutoFlush(bool)":                                 interp.Setter(writerFlushes),
		}},
		{Name: io + "StreamWriter", Base: "TextWriter", Members: members{".ctor(string|Stream,bool?,Encoding?,int?)": do(newWriter)}},
		{Name: io + "StringWriter", Base: "TextWriter", Members: members{".ctor(IFormatProvider?)": interp.Nothing, "ToString()": chars(substring)}},
	}
}
