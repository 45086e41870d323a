package library

import (
	"bytes"
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/htmlindex"

	"footplate/content/plugin/dotnet/interp"
)

// The slots of a node. XmlDocument and XDocument share them, and both are for reading.
const (
	nodeKind = iota
	nodeName
	nodeValue
	nodeParent
	nodeChildren
	nodeAttributes
)

// The values of XmlNodeType.
const elementNode, attributeNode, textNode, commentNode, documentNode, declarationNode = 1, 2, 3, 8, 9, 17

// nodeClasses gives the class of each kind of node, in each of the two libraries.
var nodeClasses = [...][2]string{
	elementNode: {"XmlElement", "XElement"}, attributeNode: {"XmlAttribute", "XAttribute"}, textNode: {"XmlText", "XText"},
	commentNode: {"XmlComment", "XComment"}, documentNode: {"XmlDocument", "XDocument"}, declarationNode: {"XmlDeclaration", "XComment"},
}

func children(node value) []value   { return ListItems(*node.Field(nodeChildren)) }
func attributes(node value) []value { return ListItems(*node.Field(nodeAttributes)) }
func kindOf(node value) int         { return node.Field(nodeKind).Int() }

func initNode(c call, node value, kind int, name string, parent value) value {
	copy(node.R.Fields, []value{integer(kind), c.NewString(name), {}, parent,
		NewList(c.Machine, c.Type("XmlNodeList"), nil), NewList(c.Machine, c.Type("XmlAttributeCollection"), nil)})
	return node
}

func addNode(c call, parent value, kind int, name, text string) value {
	family := boolean(strings.Contains(c.Method.Owner.Name, "Linq")).N
	node := initNode(c, c.New(c.Type(nodeClasses[kind][family])), kind, name, parent)
	if kind != elementNode {
		*node.Field(nodeValue) = c.NewString(text)
	}
	list := parent.Field(nodeChildren)
	if kind == attributeNode {
		list = parent.Field(nodeAttributes)
	}
	c.Append(list.Field(contents).R, node)
	return node
}

// parseXML reads a document from the file, stream, reader or text that is the last argument.
func parseXML(c call, document value) value {
	last := len(c.A) - 1
	data, decoded := []byte(nil), true
	switch {
	case c.Method.Name != "Load":
		data = []byte(c.Text(last))
	case c.Param(last).Short == "TextReader":
		data = []byte(goString(readChars(c, c.Object(last), -1)))
	case c.Param(last).Short == "Stream":
		data, decoded = readBytes(c, c.Object(last), -1), false
	default:
		data, decoded = readFile(c, c.Text(last)), false
	}
	if len(data) > 0 && data[0] >= 0xEF { // a byte-order mark
		data, decoded = []byte(decode(c, data, value{}, true)), true
	}
	c.Reserve(32 * len(data))
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = func(name string, input io.Reader) (io.Reader, error) {
		codec, err := htmlindex.Get(name)
		if decoded || err != nil {
			return input, nil
		}
		return codec.NewDecoder().Reader(input), nil
	}
	readNodes(c, d, initNode(c, document, documentNode, "#document", value{}))
	return document
}

func readNodes(c call, d *xml.Decoder, node value) {
	name := func(n xml.Name) string { return strings.TrimPrefix(n.Space+":"+n.Local, ":") }
	for {
		token, err := d.RawToken()
		if err == io.EOF && kindOf(node) == documentNode && root(c, node).R != nil {
			return
		}
		if err != nil {
			c.Raise("XmlException", "The XML is not well formed: "+err.Error())
		}
		switch t := token.(type) {
		case xml.StartElement:
			node = addNode(c, node, elementNode, name(t.Name), "")
			for _, a := range t.Attr {
				addNode(c, node, attributeNode, name(a.Name), a.Value)
			}
		case xml.EndElement:
			if name(t.Name) != node.Field(nodeName).String() {
				c.Raise("XmlException", "The XML is not well formed: unexpected end of "+name(t.Name))
			}
			node = *node.Field(nodeParent)
		case xml.CharData:
			if len(bytes.Trim(t, " \t\r\n")) > 0 {
				addNode(c, node, textNode, "#text", string(t))
			}
		case xml.Comment:
			addNode(c, node, commentNode, "#comment", string(t))
		case xml.ProcInst:
			addNode(c, node, declarationNode, t.Target, string(t.Inst))
		}
	}
}

func firstOf(nodes []value) value {
	if len(nodes) == 0 {
		return value{}
	}
	return nodes[0]
}

func root(c call, document value) value {
	nodes := children(document)
	c.Pay(len(nodes))
	i := slices.IndexFunc(nodes, func(node value) bool { return kindOf(node) == elementNode })
	if i < 0 {
		return value{}
	}
	return nodes[i]
}

// descendants appends all the nodes within one, in the order of the document.
func descendants(c call, list []value, node value) []value {
	c.Enter()
	for _, child := range children(node) {
		c.Reserve(24)
		list = descendants(c, append(list, child), child)
	}
	c.Leave()
	return list
}

// named returns the elements or attributes with a name. "*" and "" stand for any.
func named(c call, nodes []value, name string) (found []value) {
	c.Pay(len(name))
	wanted := interp.UTF16(name)
	for _, node := range nodes {
		c.Reserve(24)
		if kindOf(node) <= attributeNode && (name == "*" || name == "" || slices.Equal(node.Field(nodeName).R.Text, wanted)) {
			found = append(found, node)
		}
	}
	return found
}

func innerText(c call, node value) value {
	if node.Field(nodeValue).R != nil {
		return *node.Field(nodeValue)
	}
	out := c.NewChars(nil)
	for _, inner := range descendants(c, nil, node) {
		if kindOf(inner) == textNode {
			c.AppendText(out.R, inner.Field(nodeValue).R.Text)
		}
	}
	return out
}

// ifElement returns a value if a node is an element, and otherwise null.
func ifElement(node, v value) value {
	if node.R == nil || kindOf(node) != elementNode {
		return value{}
	}
	return v
}

// nameAt returns the name that is A[1], or "" if there is none.
func nameAt(c call) string { return goString(shownAt(c, 1)) }

func nodeMembers() members {
	sibling := func(step int) interp.Func {
		return func(c call) value {
			if c.Field(nodeParent).R == nil {
				return value{}
			}
			all := children(*c.Field(nodeParent))
			c.Pay(len(all) / 4)
			i := slices.Index(all, c.A[0]) + step
			if i < 0 {
				return value{}
			}
			return firstOf(all[i:])
		}
	}
	attribute := func(c call) value { return firstOf(named(c, attributes(c.A[0]), nameAt(c))) }
	return members{
		".ctor()":          do(func(c call) { initNode(c, c.A[0], documentNode, "#document", value{}) }),
		"get_NodeType()":   interp.Getter(nodeKind),
		"get_Name()":       interp.Getter(nodeName),
		"get_LocalName()":  text(func(c call) string { return localName(c) }),
		"get_Value()":      interp.Getter(nodeValue),
		"get_ParentNode()": interp.Getter(nodeParent),
		"get_ChildNodes()": interp.Getter(nodeChildren),

		"get_HasChildNodes()":                       test(func(c call) bool { return len(children(c.A[0])) > 0 }),
		"get_HasAttributes()":                       test(func(c call) bool { return len(attributes(c.A[0])) > 0 }),
		"get_FirstChild()":                          func(c call) value { return firstOf(children(c.A[0])) },
		"get_LastChild()":                           func(c call) value { return firstOf(children(c.A[0])[max(len(children(c.A[0]))-1, 0):]) },
		"get_NextSibling()":                         sibling(1),
		"get_PreviousSibling()":                     sibling(-1),
		"get_DocumentElement() get_Root()":          func(c call) value { return root(c, c.A[0]) },
		"get_InnerText()":                           func(c call) value { return innerText(c, c.A[0]) },
		"get_Item(string) Element(XName)":           func(c call) value { return firstOf(named(c, children(c.A[0]), nameAt(c))) },
		"GetEnumerator()":                           func(c call) value { return enumerate(c, *c.Field(nodeChildren), overList, c.Type("object")) },
		"HasAttribute(string)":                      test(func(c call) bool { return attribute(c).R != nil }),
		"GetElementsByTagName(string)":              func(c call) value { return collection(c, named(c, descendants(c, nil, c.A[0]), nameAt(c))) },
		"SelectNodes(string)":                       func(c call) value { return collection(c, selectNodes(c)) },
		"SelectSingleNode(string)":                  func(c call) value { return firstOf(selectNodes(c)) },
		"GetAttributeNode(string) Attribute(XName)": attribute,
		"get_Attributes()":                          func(c call) value { return ifElement(c.A[0], *c.Field(nodeAttributes)) },
		"get_Parent()":                              func(c call) value { return ifElement(*c.Field(nodeParent), *c.Field(nodeParent)) },
		"GetAttribute(string)": func(c call) value {
			if attribute(c).R == nil {
				return c.Literal(nil)
			}
			return *attribute(c).Field(nodeValue)
		},
	}
}

func localName(c call) string {
	name := show(c.Machine, *c.Field(nodeName), "")
	return name[strings.IndexByte(name, ':')+1:]
}

func xmlClasses() []class {
	const fields = "kind:int name:string value:string parent:object children:XmlNodeList attributes:XmlAttributeCollection"
	const dom, linq = "System.Xml.", "System.Xml.Linq."
	item := func(c call) value { return firstOf(items(c)[min(uint32(c.A[1].N), uint32(len(items(c)))):]) }
	lists := members{
		"Item(int) get_ItemOf(int)":               item,
		"GetNamedItem(string) get_ItemOf(string)": func(c call) value { return firstOf(named(c, items(c), nameAt(c))) },
	}
	sequence := func(nodes func(c call) []value) interp.Func {
		return func(c call) value { return c.ArrayOf(c.Method.Return.Args[0], named(c, nodes(c), nameAt(c))) }
	}
	classes := []class{
		{Name: dom + "XmlNode", Implements: "IEnumerable", Fields: fields, Members: nodeMembers().With(members{
			"Load(string|Stream|TextReader) LoadXml(string)": func(c call) value { return parseXML(c, c.A[0]) },
		})},
		{Name: dom + "XmlNodeList", Base: "ArrayList", Members: lists},
		{Name: dom + "XmlNamedNodeMap", Base: "ArrayList", Members: lists},
		{Name: dom + "XmlAttributeCollection", Base: "XmlNamedNodeMap"},
		{Name: linq + "XName", Fields: "name:string", Members: members{
			"op_Implicit(string) Get(string)": func(c call) value { return c.New(c.Method.Owner, c.A[0]) },
			"get_LocalName() ToString()":      interp.Getter(0),
			"op_Equality(*,*) Equals(*)":      test(func(c call) bool { return show(c.Machine, c.A[0], "") == nameAt(c) }),
			"op_Inequality(*,*)":              test(func(c call) bool { return show(c.Machine, c.A[0], "") != nameAt(c) }),
			"GetHashCode()":                   func(c call) value { return integer(hash(c.Machine, *c.Field(0), c.Type("string"))) },
		}},
		{Name: linq + "XObject", Fields: fields, Members: nodeMembers().With(members{
			"Load(string|Stream|TextReader) Parse(string)": func(c call) value {
				document := parseXML(c, c.New(c.Type("XDocument")))
				if c.Method.Return.Short == "XElement" {
					return root(c, document)
				}
				return document
			},
			"get_Name()": func(c call) value {
				return c.New(c.Method.Return, c.NewString(localName(c)))
			},
			"get_Value()":         func(c call) value { return innerText(c, c.A[0]) },
			"get_HasElements()":   test(func(c call) bool { return root(c, c.A[0]).R != nil }),
			"Elements(XName?)":    sequence(func(c call) []value { return children(c.A[0]) }),
			"Descendants(XName?)": sequence(func(c call) []value { return descendants(c, nil, c.A[0]) }),
			"Attributes(XName?)":  sequence(func(c call) []value { return attributes(c.A[0]) }),
			"op_Explicit(*)":      convertNode,
			"ToString()":          do(func(c call) { unsupported(c, "a node to write as XML") }),
		})},
	}
	for _, pair := range [][2]string{
		{dom + "XmlDocument", "XmlNode"}, {dom + "XmlAttribute", "XmlNode"}, {dom + "XmlLinkedNode", "XmlNode"},
		{dom + "XmlElement", "XmlLinkedNode"}, {dom + "XmlDeclaration", "XmlLinkedNode"}, {dom + "XmlCharacterData", "XmlLinkedNode"},
		{dom + "XmlText", "XmlCharacterData"}, {dom + "XmlComment", "XmlCharacterData"},
		{linq + "XAttribute", "XObject"}, {linq + "XNode", "XObject"}, {linq + "XText", "XNode"}, {linq + "XComment", "XNode"},
		{linq + "XContainer", "XNode"}, {linq + "XElement", "XContainer"}, {linq + "XDocument", "XContainer"},
	} {
		classes = append(classes, class{Name: pair[0], Base: pair[1]})
	}
	return classes
}

// convertNode casts an XElement or an XAttribute to the value that its text spells.
func convertNode(c call) value {
	t := c.Method.Return
	if c.A[0].R == nil && (t.IsNullable() || !t.IsValue()) {
		return c.Zero(t)
	}
	text := innerText(c, ref(c.Object(0)))
	if t.IsNullable() {
		return c.New(t, boolean(true), convert(c, text, text.R.Type, t.Args[0]))
	}
	return convert(c, text, text.R.Type, t)
}

// xpathStep matches one step of the paths that settings files need: a name, "*", "@name", "." or
// "..", with at most one test such as [2], [@id] or [name='text'].
var xpathStep = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(/{0,2})(\.\.?|@?(?:\*|[\pL_][\pL\d_.:-]*))(?:\[\s*(?:(\d+)|(@?[\pL_][\pL\d_.:-]*)\s*(?:=\s*('[^']*'|"[^"]*"))?)\s*\])?`)
})

func selectNodes(c call) []value {
	path, nodes := c.Text(1), []value{c.A[0]}
	for strings.HasPrefix(path, "/") && nodes[0].Field(nodeParent).R != nil {
		c.Pay(1)
		nodes[0] = *nodes[0].Field(nodeParent)
	}
	for path != "" {
		c.Pay(200 + 10*len(path))
		step := xpathStep().FindStringSubmatch(path)
		if step == nil {
			unsupported(c, "the path "+strconv.Quote(c.Text(1)))
		}
		path = path[len(step[0]):]
		var next []value
		seen := map[value]bool{}
		for _, node := range nodes {
			starts := []value{node}
			if step[1] == "//" {
				starts = descendants(c, starts, node)
			}
			for _, start := range starts {
				for _, found := range narrowStep(c, axis(c, start, step[2]), step[3], step[4], step[5]) {
					if !seen[found] {
						next = append(next, found)
					}
					seen[found] = true
				}
			}
		}
		nodes = next
	}
	return nodes
}

func axis(c call, node value, name string) []value {
	c.Pay(10)
	switch {
	case name == ".":
		return []value{node}
	case name == ".." && node.Field(nodeParent).R != nil:
		return []value{*node.Field(nodeParent)}
	case name[0] == '@':
		return named(c, attributes(node), name[1:])
	}
	return named(c, children(node), name)
}

// narrowStep keeps the node at a position, or those that have a child or an attribute with some text.
func narrowStep(c call, nodes []value, position, name, quoted string) []value {
	if position != "" {
		n, _ := strconv.Atoi(position)
		return nodes[min(max(n-1, 0), len(nodes)):min(n, len(nodes))]
	}
	return slices.DeleteFunc(nodes, func(node value) bool {
		return name != "" && !slices.ContainsFunc(axis(c, node, name), func(inner value) bool {
			return quoted == "" || show(c.Machine, innerText(c, inner), "") == quoted[1:len(quoted)-1]
		})
	})
}
