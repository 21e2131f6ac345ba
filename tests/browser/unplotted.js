// Plotly takes longer to load than most tests take to run, and few of them look at a chart.

Object.assign(window, { Plotly: { react() {}, purge() {} } });
