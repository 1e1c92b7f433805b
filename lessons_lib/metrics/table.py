"""The tables that the library returns. Importing this is what loads pandas."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from lessons_lib.wording import decimal


class Table(pd.DataFrame):
    """A DataFrame that displays NaN as "undefined", and three decimals unless it was rounded."""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def _writer(self) -> Callable[[float], str]:
        values = self.select_dtypes("floating").to_numpy(dtype=float, na_value=np.nan)
        for digits in range(1, 11):
            if np.array_equal(values, values.round(digits), equal_nan=True):
                return f"{{:.{digits}f}}".format
        return decimal

    def __repr__(self) -> str:
        return self.to_string(na_rep="undefined", float_format=self._writer(), max_rows=60)

    def _repr_html_(self) -> str:
        return self.to_html(na_rep="undefined", float_format=self._writer(), max_rows=60, border=0)
