package library

import "footplate/content/plugin/dotnet/interp"

// threads is the Refusal of the classes that need them.
const threads = "threads"

// The slots of a Task, and the root that counts the tasks that are running.
const taskResult, taskFailure, runningTasks = 0, 1, "tasks"

// runTask does a task's work at once. That is one order in which .NET might do it, and it serves the
// plug-ins that use a task only to open a window without stopping the train.
func runTask(c call) value {
	var result value
	running := c.Root(runningTasks)
	c.SetRoot(runningTasks, boolean(true))
	thrown := c.Try(func() { result = c.Invoke(c.A[len(c.A)-1]) })
	c.SetRoot(runningTasks, running)
	if len(c.Method.Return.Args) == 0 {
		result = value{}
	}
	return c.New(c.Method.Return, buffer(c.Machine, result), ref(thrown))
}

// sleep takes no time. A task that sleeps is meant to run beside the train, and cannot.
func sleep(c call) {
	if c.Root(runningTasks).Bool() {
		c.Stop(interp.Refused, "it needs threads (a task that waits), which a plug-in cannot have")
	}
}

func threadClasses() []class {
	task := members{
		"Run(Action|Func`1)": runTask,
		"get_Factory()":      singleton("System.Threading.Tasks.TaskFactory"),
		"get_IsCompleted()":  interp.Always(boolean(true)),
		"get_Result() Wait()": func(c call) value {
			if c.Field(taskFailure).R != nil {
				c.Throw(c.New(c.Type("AggregateException"), c.NewString("One or more errors occurred."), *c.Field(taskFailure)).R)
			}
			return *c.Field(taskResult).Field(0)
		},
	}
	exchange := func(c call) value {
		old := *c.A[0].Target()
		if len(c.A) == 2 || old == c.A[2] {
			c.Out(0, c.A[1])
		}
		return old
	}
	add := func(amount func(c call) int64) interp.Func {
		return func(c call) value {
			c.Out(0, long(c.A[0].Target().N+amount(c)))
			return *c.A[0].Target()
		}
	}
	return []class{
		{Name: "System.Threading.Tasks.Task", Refusal: threads, Fields: "result:object[] failure:Exception", Members: task},
		{Name: "System.Threading.Tasks.Task`1", Base: "Task", Refusal: threads, Members: task},
		{Name: "System.Threading.Tasks.TaskFactory", Refusal: threads, Members: members{"StartNew(Action|Func`1)": runTask}},
		{Name: "System.Threading.Interlocked", Members: members{
			"Exchange(*,*) CompareExchange(*,*,*)": exchange,
			"Increment(*)":                         add(func(call) int64 { return 1 }),
			"Decrement(*)":                         add(func(call) int64 { return -1 }),
			"Add(*,*)":                             add(func(c call) int64 { return c.A[1].N }),
		}},
		{Name: "System.Threading.Monitor", Refusal: threads, Members: members{
			"Enter(object) Exit(object) Pulse*(object)": interp.Nothing,
			"Enter(object,bool&)":                       do(func(c call) { c.Out(1, boolean(true)) }),
			"TryEnter(object,int?)":                     interp.Always(boolean(true)),
		}},
		{Name: "System.Threading.Thread", Refusal: threads, Members: members{
			"Sleep(*)": do(sleep),
			"MemoryBarrier() set_Current*(CultureInfo)":   interp.Nothing,
			"get_CurrentThread()":                         singleton("System.Threading.Thread"),
			"get_ManagedThreadId()":                       interp.Always(integer(1)),
			"get_CurrentCulture() get_CurrentUICulture()": singleton(culture),
		}},
	}
}
