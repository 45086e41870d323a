// What a sandbox must stop or step around. No real runtime runs these.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using System.Windows.Forms;

public static class Misuse {
	class Node { public Node Next; }
	class Nest<T> { public static void Grow() { Nest<Nest<T>>.Grow(); } }
	class Loud { public override string ToString() { return "" + this; } }
	class Settings : Form {
		public NumericUpDown Number = new NumericUpDown();
		public Settings() {
			Text = "Settings"; Number.Value = 3; Number.Location = new System.Drawing.Point(1, 2);
			((System.ComponentModel.ISupportInitialize)Number).BeginInit();
			Controls.Add(Number); Load += (s, e) => { };
		}
	}
	[StructLayout(LayoutKind.Explicit)] struct Both { [FieldOffset(0)] public int N; [FieldOffset(0)] public float F; }
	static Node kept;
	static List<byte[]> hoard = new List<byte[]>();
	[DllImport("user32")] static extern int MessageBeep(int n);
	[DllImport("kernel32")] static extern void OutputDebugString(string text);

	public static void Loop() { for (;;) try { for (;;) { } } catch { } finally { } }
	public static void ThrowingLoop() { for (;;) try { throw new Exception(); } catch { } }
	public static void LibraryLoop() { string s = new string('a', 1000000); for (;;) s.IndexOf("ab"); }
	public static void RegexLoop() { for (;;) Regex.IsMatch(new string('a', 5000), @"(\w+)+\d{1,50}$"); }
	public static void FormatLoop() { for (;;) 1e300.ToString("N99"); }
	public static void DecimalLoop() { for (decimal d = 1; ;) d = d / 7 + 1; }
	public static void FileLoop() { for (;;) System.IO.File.Exists(@"C:\train\none\x"); }
	public static void CallLoop() { var d = new Dictionary<int, int>(); for (int i = 0; ; i++) d[i & 255] = Math.Max(i, 3); }
	public static void QueryLoop() { Enumerable.Range(0, int.MaxValue).Count(); }
	public static void Recursion() { try { Recursion(); } finally { kept = null; } }
	public static void LibraryRecursion() { new Loud().ToString(); }
	public static void GenericRecursion() { Nest<int>.Grow(); }
	public static void DeepQuery() { var q = Enumerable.Range(0, 1); for (int i = 0; i < 20000; i++) q = q.Skip(0); q.Count(); }
	public static void LongSeparator() { string s = new string('a', 100000); for (int i = 0; i < 40; i++) string.Join(s, new string[0]); }
	public static void LongName() { System.Xml.Linq.XName n = new string('a', 100000); for (int i = 0; i < 40; i++) n.GetHashCode(); }
	public static void LongFormat() { string s = new string('a', 100000); for (int i = 0; i < 40; i++) DayOfWeek.Monday.ToString(s); }
	public static void HugeArray() { hoard.Add(new byte[int.MaxValue]); }
	public static void HugeGrid() { GC.KeepAlive(new int[100000, 100000, 100000]); }
	public static void HugeString() { for (string s = "x"; ;) s += s; }
	public static void HugePadding() { "".PadLeft(int.MaxValue); }
	public static void ManyObjects() { for (;;) kept = new Node { Next = kept }; }
	public static void Leak() { hoard.Add(new byte[100000]); }
	public static void Garbage() { GC.KeepAlive(new byte[100000]); }
	public static void Unhandled() { throw new InvalidOperationException("no\nbrakes"); }
	public static void Lacking() { try { new System.Collections.BitArray(3); } catch { } }
	public static void Overlap() { GC.KeepAlive(new Both { F = 1 }.N); }
	public static void LookAhead() { new Regex("a(?=b)"); }
	public static void Network() { new System.Net.Sockets.TcpClient(); }
	public static void Threads() { new System.Threading.Thread(Loop).Start(); }
	public static void WaitingTask() { System.Threading.Tasks.Task.Run(() => System.Threading.Thread.Sleep(1)); }
	public static void Native() { MessageBeep(0); }

	public static string Windows() {
		MessageBox.Show("Hello"); OutputDebugString("unseen");
		using (var form = new Settings()) {
			System.Threading.Tasks.Task.Run(() => form.ShowDialog());
			return form.Number.Value + " " + form.Number.Maximum;
		}
	}

	public static string Outside() {
		System.IO.File.WriteAllText(@"C:\train\Neighbour.dll", "changed");
		return System.IO.File.Exists(@"C:\train\..\..\secret.txt") + " " + System.IO.File.ReadAllText("/TRAIN/neighbour.dll");
	}

	// Mono lets the second exception out, but the standard says that the filter just declines.
	public static string ThrowingFilter() {
		try { throw new Exception("first"); } catch when (kept.Next == null) { return "accepted"; } catch (Exception e) { return e.Message; }
	}

	public static string Chance() {
		return new Random().Next() + " " + new Random().Next() + " " + new object().GetHashCode() + " " + "a".GetHashCode() + " " + DateTime.Now;
	}
}
