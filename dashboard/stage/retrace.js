// Redraws one scatter trace in place. This is the only file that reaches into Plotly's insides.
//
// Its fastest public update, Plotly.animate, first works out the defaults and the schema of every trace and axis
// again, which takes about ten times as long as the drawing. This takes the same last steps without that. It needs
// axes that have not changed, and a trace that sets the same attributes as before. The browser tests compare its
// result with a fresh drawing, for every demo.

function merge(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (value?.constructor === Object) merge(target[key] ??= {}, value);
    else target[key] = value;
  }
}

export function retrace(chart, index, trace) {
  const full = chart._fullData[index];
  chart.data[index] = trace;
  merge(full, trace);
  full._length = trace.x.length;
  const points = chart.calcdata[index] = full._module.calc(chart, full);
  Object.assign(points[0], { trace: full, t: {} });
  const panel = chart._fullLayout._plots[full.xaxis + full.yaxis];
  full._module.plot(chart, panel, [points], panel.plot.select("g.scatterlayer"), { duration: 0 });
}
