"""The course as web pages: to read, to check code in, and to present from."""
