using System;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

public static partial class Suites {
	static object Parses(Func<string, object> parse, params string[] texts) { return texts.Select(t => Try(() => parse(t))); }

	public static System.Collections.Generic.IEnumerable<string> Texts() {
		foreach (double d in new[] { 0, 1, -1.5, 0.1 + 0.2, 2.675, 1234567.891, 1e15, 123456789012345678, 1e-5, 0.00012, -0.001, 999.9996, double.NaN })
			yield return L(new[] { "", "R", "F0", "F2", "N", "E2", "G4", "P1", "0", "000.0", "#.##", "#,##0.00", "0.0%", "0.0e+00", "0.0;(0.0);nil", "'v'0 km\\/h", "00:00" }.Select(f => d.ToString(f)));
		foreach (int i in new[] { 0, 7, -42, 1234567, int.MinValue })
			yield return L(new[] { "", "D3", "X", "x4", "N0", "F1", "G2", "0000", "#", "0,", "+0;-0" }.Select(f => i.ToString(f)));
		yield return L(1.1f, 1e10f, 16777216f.ToString("R"), uint.MaxValue, ulong.MaxValue, ((sbyte)-1).ToString("X"), true, Try(() => 1.5.ToString("D")));
		yield return L(Parses(t => int.Parse(t), " 12 ", "+3", "-2147483648", "2147483648", "1.0", "", "1,000", "0x1", null));
		yield return L(Parses(t => double.Parse(t), "1e3", ".5", "5.", "1,234.5", "-", "1e", "NaN", "1 2", "-0.25"));
		yield return L(int.Parse("FF", NumberStyles.HexNumber), int.Parse("2.00", NumberStyles.Float), Try(() => int.Parse("2.5", NumberStyles.Float)), Try(() => byte.Parse("-1")), bool.Parse(" TRUE "), char.Parse("x"), float.Parse("0.1"));
		int n = 5; double x;
		yield return L(int.TryParse("no", out n), n, double.TryParse("2.5", NumberStyles.Float, CultureInfo.InvariantCulture, out x), x, int.TryParse(null, out n));
		yield return L(Convert.ToInt32(2.5), Convert.ToInt32(3.5), Convert.ToInt32("7"), Convert.ToInt32(true), Convert.ToInt32((string)null), Convert.ToBoolean(2), Convert.ToDouble((object)3), Convert.ToString(-1, 16), Convert.ToInt32("101", 2), Try(() => Convert.ToByte(300)), Convert.ToBase64String(new byte[] { 1, 2 }), Convert.FromBase64String("AQI="), BitConverter.ToSingle(BitConverter.GetBytes(1.5f), 0), BitConverter.ToString(new byte[] { 1, 171 }));
		yield return L(V(1.10m) + 2.205m, V(1m) / 3, V(10m) / 4, V(1.5m) * 1.50m, V(7.5m) % 2, Math.Round(V(2.5m)), Math.Round(V(2.345m), 2, MidpointRounding.AwayFromZero), Math.Floor(V(-1.2m)), (int)V(9.9m), (double)V(0.1m), (decimal)V(0.1), decimal.Parse("-1.500"), V(1.0m) == 1, V(1234.5m).ToString("N2"), Try(() => V(decimal.MaxValue) + 1), Convert.ToInt32(V(2.5m)));
		yield return L(Math.Round(V(2.5)), Math.Round(V(-3.5)), Math.Round(1.25, 1), Math.Round(2.5, MidpointRounding.AwayFromZero), Math.Abs(-3), Try(() => Math.Abs(int.MinValue)), Math.Max(1u, 0x80000000u), Math.Min(1.0, double.NaN), Math.Sign(-0.1), Math.Pow(2, 10), Math.Log10(1000), Math.Sin(1), Math.Atan2(1, 2), Math.Truncate(-1.7), Math.IEEERemainder(5, 3), Math.Log(8, 2));
		var random = new Random(42);
		yield return L(new Random(0).Next(), new Random(-7).Next(100), random.Next(), random.NextDouble());
		yield return L(Enumerable.Range(0, 80).Select(i => random.Next(-5, 50)));
		string s = "  Hello, wörld  ";
		yield return L(s.Trim(), s.TrimStart(), s.TrimEnd(' ', 'd'), s.ToUpperInvariant(), s.Substring(2, 5), Try(() => s.Substring(20)), s.IndexOf('l'), s.IndexOf("L", 6, StringComparison.OrdinalIgnoreCase), s.LastIndexOf('l'), s.LastIndexOf("l", 5), s.IndexOfAny(new[] { ',', 'o' }), s.IndexOf(""), s.Contains("wö"), s.Replace("l", "LL"), s.Replace(' ', '_'), s.Remove(3, 4), s.Insert(2, ">"), s[3], Try(() => s[99]));
		yield return L("a,b,,c".Split(','), "a,b,,c,".Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries), "k=v=w".Split(new[] { '=' }, 2), "a b\tc".Split(), "a--b".Split(new[] { "--" }, StringSplitOptions.None), "".Split(','), "7".PadLeft(3, '0'), "7".PadRight(2) + ".", new string('x', 3), new string("abc".ToCharArray(1, 2)), string.Concat(1, null, 'c'), string.Join("+", new[] { 1, 2 }));
		yield return L("abc".StartsWith("AB", StringComparison.OrdinalIgnoreCase), "abc".EndsWith("bc"), "c".EndsWith("bc"), string.Equals("a", "A", StringComparison.InvariantCultureIgnoreCase), string.Compare("a", "B"), string.Compare("a", "A", true), string.CompareOrdinal("a", "B"), "a".Equals((object)1), V<string>(null) == "", string.IsNullOrWhiteSpace(" "), new[] { "b", "A", "a", "_", "10", "2" }.OrderBy(t => t), char.IsLetter('é'), char.ToUpper('q'), char.IsDigit("a1", 1));
		yield return L(string.Format("{0,4}|{1,-6:F1}|{{{2}}}|{0:X}", 255, 1.25, null), Try(() => string.Format("{1}", 0)), Try(() => string.Format("{", 0)), $"{n:00}:{Sides.Left}");
		var builder = new StringBuilder("a").Append(1.5).Append('c', 2).Append(true).AppendFormat("{0:D2}", 3);
		yield return builder.ToString();
		builder.Insert(1, 9).Remove(0, 1).Replace("cc", "-").Length -= 1; builder[0] = '8';
		yield return L(builder, builder.Length, builder.ToString(1, 3));
		var regex = new Regex(@"(?<key>\w+)\s*=\s*(\d+)(x)?", RegexOptions.IgnoreCase);
		var match = regex.Match("ü größe = 12, b=3X");
		yield return L(match.Value, match.Index, match.Groups["key"], match.Groups[1], match.Groups[2].Success, match.Groups.Count);
		yield return L(regex.Matches("a=1 b=2 c=3"), regex.Replace("a=1 b=2", "$1:${key}$$"), Regex.Replace("a1", @"\d", m => "<" + m.Value + ">"), Regex.Split("a, b;c", @"[,;]\s*"), Regex.IsMatch("AB", "^ab$", RegexOptions.IgnoreCase), regex.Match("").Success, Try(() => new Regex("(")), Regex.Escape("a.b"));
		yield return L(Regex.Matches("aa ab", @"\ba|^b"), Regex.Replace("abbc", "b*", "-"), Regex.Matches("x\nx", "^x", RegexOptions.Multiline).Count, Regex.Replace(string.Concat(Enumerable.Repeat("word  ", 5000)), @"\s+", "").Length);
		yield return L(Regex.IsMatch("a\n", "^a$"), Regex.IsMatch("a\n\n", "a$"), Regex.IsMatch("a\n", @"a\Z"), Regex.IsMatch("a\n", @"a\z"), Regex.Match("k=12\n", @"(\d+$)|(x)").Groups[1].Length, Regex.Match("a\n", "(a)$(b)?").Groups.Count, Regex.Match("a \n", @"\s*$").Length, Regex.IsMatch("$", "^[]$]$"), Regex.Match("a\n", "a$").Length);
		yield return L(Regex.Replace("a\n", "$", "X").Replace('\n', '/'), Regex.Replace("a\nb\n", "$", "X", RegexOptions.Multiline).Replace('\n', '/'), Regex.Matches("a\nb\n", @"(?m)\w\Z").Count, Regex.Split("a,\n", ",$").Length);
		yield return L(Encoding.GetEncoding(1252).GetBytes("é東\u001a"), Encoding.GetEncoding(28591).GetBytes("é한a"), Encoding.ASCII.GetBytes("a😀"), Encoding.GetEncoding(1252).GetBytes("😀"));
		yield return L(Encoding.UTF8.GetBytes("é€"), Encoding.ASCII.GetBytes("é"), Encoding.Unicode.GetString(new byte[] { 65, 0 }), Encoding.UTF8.GetPreamble(), Try(() => Encoding.GetEncoding("nonsense")));
	}
}
