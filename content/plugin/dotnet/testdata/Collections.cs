using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

public static partial class Suites {
	class Car : IComparable<Car> {
		public int Number;
		public int CompareTo(Car other) { return other.Number - Number; }
		public override string ToString() { return "car" + Number; }
	}
	class ByLength : IComparer<string> { public int Compare(string a, string b) { return a.Length - b.Length; } }
	class Rake : List<Car> { public string Name = "rake"; }

	public static IEnumerable<string> Collections() {
		var list = new List<int> { 5, 3, 8 };
		list.AddRange(list); list.Insert(1, 9); list.Remove(3); list.RemoveAt(0);
		yield return L(list, list.IndexOf(8), list.LastIndexOf(8), list.Contains(4), list.Find(i => i < 6), list.FindIndex(i => i > 99), list.FindAll(i => i > 5), list.ConvertAll(i => i / 2.0), list.GetRange(1, 2), list.TrueForAll(i => i > 0), Try(() => list[9]));
		var view = list.AsReadOnly(); list.Sort();
		foreach (int i in list) yield return "item " + i;
		yield return L(list.BinarySearch(5), list.BinarySearch(6), list.RemoveAll(i => i == 8), view, Try(() => { foreach (int i in list) list.Add(1); return 0; }), ((IList)list).Add(4), ((IList)list)[0], ((ICollection<int>)list).Count);
		var points = new List<Point> { new Point { X = 1 } };
		var array = points.ToArray(); array[0].Move(1); points[0].Move(5);
		var rake = new Rake { new Car { Number = 1 }, new Car { Number = 2 } }; rake.Sort();
		yield return L(points, array, points.Contains(new Point { X = 1, Y = 9 }), rake, rake.Name, Try(() => { new List<object> { new object(), new object() }.Sort(); return 0; }));
		var numbers = new[] { 3, 1, 2 }; var words = new[] { "ccc", "a", "bb" };
		Array.Sort(numbers, words); Array.Resize(ref numbers, 5); Array.Copy(numbers, 0, numbers, 1, 3);
		yield return L(numbers, words, Array.IndexOf(words, "bb"), Array.Exists(numbers, i => i == 0), Array.ConvertAll(words, w => w.Length), numbers.GetValue(1), ((IList<int>)numbers)[2], numbers.Clone());
		Array.Reverse(words); Array.Clear(numbers, 0, 2);
		yield return L(words, numbers);
		Array.Sort(words, new ByLength()); Array.Sort(numbers, (a, b) => b - a);
		var queue = new Queue<string>(words); var stack = new Stack<int>(numbers); queue.Enqueue(queue.Dequeue()); stack.Push(stack.Pop() + 7);
		yield return L(words, queue, queue.Peek(), stack, stack.ToArray(), Try(() => new Queue<int>().Dequeue()), new ArrayList { 1, "a" });
		var map = new Dictionary<string, double>(StringComparer.OrdinalIgnoreCase) { { "a", 1 }, { "b", 2 }, { "c", 3 }, { "d", 4 } };
		var cars = new Dictionary<Car, Point> { { rake[0], new Point { X = 4 } } };
		map.Remove("A"); map.Remove("c");
		yield return "dictionaries";
		map["e"] = 5; map["f"] = 6; map["B"] += 1; double found;
		foreach (var pair in map) yield return pair.Key + "=" + pair.Value;
		yield return L(map.Keys, map.Values, map.Count, map.TryGetValue("x", out found), found, Try(() => map["x"]), Try(() => { map.Add("E", 0); return 0; }), Try(() => map[null]), map.ContainsValue(6), cars[rake[0]], cars.ContainsKey(rake[1]), new Dictionary<string, double>(map), ((IDictionary<string, double>)map).Keys);
		for (int i = 0; i < 2; i++) foreach (var point in cars.Values) log += point + " ";
		yield return Log();
		var set = new HashSet<Sides> { Sides.Roof, Sides.Left, Sides.Roof }; set.UnionWith(new[] { Sides.None }); set.ExceptWith(new[] { Sides.Left });
		var sorted = new SortedList<int, string> { { 3, "c" }, { 1, "a" }, { 2, "b" } }; sorted.Remove(2);
		yield return L(set, set.Add(Sides.Roof), sorted, sorted.Keys[1], new SortedDictionary<string, int> { { "b", 1 }, { "A", 2 } }.Keys, new Hashtable { { 1, "one" } }[1], new HashSet<Point>(array).Contains(array[0]), Comparer<int>.Default.Compare(1, 2), EqualityComparer<string>.Default.Equals("a", null));
		ICollection<KeyValuePair<string, int>> pairs = new Dictionary<string, int> { { "a", 1 }, { "b", 2 } };
		KeyValuePair<string, int> right = new KeyValuePair<string, int>("a", 1), wrong = new KeyValuePair<string, int>("a", 2);
		var byPair = new Dictionary<KeyValuePair<string, int>, int> { { right, 5 } };
		yield return L(pairs.Contains(right), pairs.Contains(wrong), pairs.AsEnumerable().Contains(right), pairs.Remove(wrong), pairs.Remove(right), pairs.Count, byPair.Remove(right), new SortedList<string, int> { { "a", 1 } }.Contains(right));
		var source = new List<int> { 4, 1, 3 }; var query = source.Where(i => i > 1).Select((i, at) => i * 10 + at);
		yield return L(query);
		source.Add(4);
		yield return L(query, source.Distinct(), source.Skip(1).Take(2), source.TakeWhile(i => i > 1), source.SkipWhile(i => i > 1), source.Concat(numbers), source.Except(numbers), source.Intersect(numbers), source.Union(numbers), source.AsEnumerable().Reverse(), source.Zip(words, (i, w) => w + i), words.SelectMany(w => w), Enumerable.Repeat("r", 2), new object[] { 1, "a", 2 }.OfType<int>(), new int[0].DefaultIfEmpty());
		yield return L(source.Sum(), source.Average(), source.Max(), words.Min(w => w.Length), words.Max(), source.Sum(i => i * 0.5), source.Count(i => i == 4), source.Any(), source.All(i => i > 1), source.First(i => i < 4), source.Last(), source.FirstOrDefault(i => i > 9), Try(() => source.Single()), Try(() => new int[0].First()), source.ElementAt(2), source.Aggregate((a, b) => a * b), source.Aggregate("", (a, b) => a + b), words.Contains("bb"), source.SequenceEqual(source));
		yield return L(source.GroupBy(i => i % 2).Select(g => g.Key + Show(g)), source.OrderBy(i => i % 2).ThenByDescending(i => i), words.ToDictionary(w => w[0], w => w.Length), Count().Where(i => i > 2).Take(2).ToList(), Log());
	}
}
