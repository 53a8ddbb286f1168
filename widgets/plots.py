"""pyqtgraph in the window's look."""

from typing import Any

import pyqtgraph

from widgets import theme


def quiet_plot(**options: Any) -> Any:
    plot = pyqtgraph.PlotWidget(background=theme.PANEL, enableMenu=False, **options)
    plot.setMouseEnabled(False, False)
    plot.hideButtons()
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(theme.RULE)
        axis.setTextPen(theme.QUIET)
        axis.setStyle(tickFont=theme.font(0.85), maxTickLevel=1)
    plot.getAxis("left").setWidth(theme.em(3))
    plot.getAxis("bottom").setHeight(theme.em(1.6))
    return plot
