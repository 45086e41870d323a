using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Xml;
using System.Xml.Linq;

public static partial class Suites {
	class Options { public int Limit = 5; static string hidden = "h"; public string Name { get; set; } }
	class Louder : Neighbour.Greeter { public override string Greet(string name) { return base.Greet(name).ToUpper(); } }

	const string Xml = "<?xml version='1.0' encoding='utf-8'?><train n='1'><!-- c --><car id='a'>one &amp; <b>two</b></car>\n<car id='b'/><speed>2.5</speed></train>";

	public static IEnumerable<string> Systems() {
		Directory.CreateDirectory(Path.Combine("a", "b"));
		string path = Path.Combine("a", "one.cfg");
		File.WriteAllText(path, "x\r\ny\n", Encoding.UTF8); File.AppendAllText(path, "é");
		yield return L(File.ReadAllLines(path), File.ReadAllBytes(path), File.Exists("a"), Directory.Exists("a"), new FileInfo(path).Length, Try(() => File.ReadAllText("none")), Try(() => File.ReadAllText("no/ne")));
		using (var writer = new StreamWriter(path, true)) {
			writer.Write(12); writer.Write("{0}-{1}\n", 1, 2);
			yield return "writing";
			writer.WriteLine("end");
		}
		using (var reader = new StreamReader(File.Open(path, FileMode.Open, FileAccess.Read), Encoding.UTF8))
			while (reader.Peek() >= 0) yield return reader.ReadLine();
		File.Copy(path, "a/b/two.txt"); File.WriteAllLines("a/three.txt", new[] { "3" }); File.Delete(path);
		yield return L(Directory.GetFiles("a", "*.txt", SearchOption.AllDirectories).Select(Path.GetFileName).OrderBy(f => f), new DirectoryInfo("a").GetDirectories()[0].Name, Try(() => { File.Copy("a/three.txt", "a/b/two.txt"); return 0; }), Path.GetExtension("a.b/c.d"), Path.ChangeExtension("c.dll", ".cfg"), Path.GetFileNameWithoutExtension("x/y.z"), Path.GetDirectoryName("x/y"));
		var memory = new MemoryStream(); memory.Write(new byte[] { 1, 2, 3 }, 1, 2); memory.Seek(-1, SeekOrigin.End);
		yield return L(memory.ReadByte(), memory.ReadByte(), memory.ToArray(), new StringReader("p\nq").ReadToEnd().Length);
		using (var binary = new BinaryWriter(File.Create("b.bin"))) { binary.Write(-2); binary.Write(1.5f); binary.Write(new string('é', 70)); }
		using (var binary = new BinaryReader(File.OpenRead("b.bin")))
			yield return L(binary.BaseStream.Length, binary.ReadInt32(), binary.ReadSingle(), binary.ReadString().Length, Try(() => binary.ReadByte()));
		File.WriteAllText("t.xml", Xml, Encoding.UTF8);
		var document = new XmlDocument(); document.Load("t.xml");
		foreach (XmlNode node in document.DocumentElement) yield return L(node.Name, node.InnerText, node is XmlElement, node.ChildNodes.Count, (int)node.NodeType);
		yield return L(document.GetElementsByTagName("car")[1].Attributes["id"].Value, document["train"].GetAttribute("n"), document.SelectNodes("//car").Count, document.SelectSingleNode("/train/car[@id='a']/b").InnerText, document.SelectSingleNode("train/car[2]/@id").Value, document.SelectSingleNode("none") == null, Try(() => { new XmlDocument().LoadXml("<a><b></a>"); return 0; }));
		var root = XDocument.Parse(Xml).Root;
		yield return L(root.Elements("car").Select(e => (string)e.Attribute("id")), (double)root.Element("speed"), (int?)root.Element("none"), root.Descendants().Select(e => e.Name.LocalName), root.Element("car").Value);
		var date = new DateTime(2024, 1, 31, 14, 5, 9, 120);
		yield return L(date, date.ToString("ddd d MMM yy h:mm:ss.ff tt"), date.ToString("s"), date.AddMonths(1).Day, date.DayOfWeek, date.AddHours(10.5).TimeOfDay, date - date.Date, date > DateTime.MinValue, DateTime.Parse("2020-02-03 04:05").Ticks, Try(() => new DateTime(2023, 2, 29)), date.ToShortTimeString());
		yield return L(TimeSpan.FromSeconds(3725.5), TimeSpan.Parse("1.02:03:04").TotalHours, TimeSpan.Parse("10:30").TotalSeconds, new TimeSpan(1, 2, 3).ToString(@"hh\:mm"), -TimeSpan.FromDays(1.5), TimeSpan.FromMinutes(90).Minutes, Try(() => TimeSpan.Parse("x")));
		var table = new System.Data.DataTable(); table.Columns.Add("speed", typeof(int)); table.Columns.Add(new System.Data.DataColumn("note"));
		var row = table.NewRow(); row["Speed"] = "40"; table.Rows.Add(row);
		var lazy = new Lazy<int>(() => table.Rows.Count); object colour = ConsoleColor.Red;
		yield return L(lazy.IsValueCreated, lazy.Value);
		yield return L((int)table.Rows[0][0] + 1, row["note"] == DBNull.Value, table.Columns[1].ColumnName, lazy.IsValueCreated, (int)(ConsoleColor)colour, Path.GetFileName(new Uri(Assembly.GetExecutingAssembly().CodeBase).LocalPath));
		var options = Activator.CreateInstance<Options>(); var limit = typeof(Options).GetField("Limit"); var name = typeof(Options).GetProperties()[0];
		yield return "reflection";
		limit.SetValue(options, 7); name.SetValue(options, "n", null);
		yield return L(options.Limit, name.Name, name.GetValue(options, null), limit.FieldType, typeof(Options).GetFields(BindingFlags.NonPublic | BindingFlags.Static)[0].GetValue(null), typeof(Options).FullName, options.GetType() == typeof(Options), Assembly.GetExecutingAssembly().GetName().Name, new Version(1, 2) < new Version(1, 10), new Guid("00112233-4455-6677-8899-aabbccddeeff"));
		var other = Assembly.LoadFile(Path.Combine(Path.GetDirectoryName(Assembly.GetExecutingAssembly().Location), "Neighbour.dll"));
		var greeter = (Neighbour.IGreeter)other.CreateInstance(other.GetTypes().First(t => !t.IsInterface && typeof(Neighbour.IGreeter).IsAssignableFrom(t)).FullName);
		yield return L(greeter.Greet("a"), new Louder().Greet("b"), other.GetName().Version, Try(() => Assembly.LoadFile(Path.GetFullPath("t.xml"))));
		yield return L(greeter.Greet("c"), System.Threading.Tasks.Task.Run(() => 6 * 7).Result, new ArgumentException("m", "p").ParamName, new Exception("a", new Fault(1)).InnerException.Message);
		var commented = new XmlDocument(); commented.LoadXml(Xml);
		yield return L(commented.DocumentElement.FirstChild.Attributes == null, commented.DocumentElement.Attributes.Count, XDocument.Parse(Xml).Root.Parent == null, XDocument.Parse(Xml).Root.Element("car").Parent.Name.LocalName);
		File.WriteAllText("log.txt", "abc");
		using (var log = new FileStream("log.txt", FileMode.Append)) {
			log.WriteByte(1);
			yield return L(log.Length, log.Position, Try(() => new FileStream("none.txt", FileMode.Truncate)));
		}
		var stack = new Stack<int>(new[] { 1, 2 }); var popped = new int[2]; var shrinking = new List<int> { 1, 2, 3 };
		stack.CopyTo(popped, 0);
		yield return L(popped, Try(() => { shrinking.ForEach(n => shrinking.Remove(n)); return 0; }));
	}
}
