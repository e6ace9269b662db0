# Why a file or a sheet yields no results, and what is in doubt about one that does.
no_results: none of its columns holds a test or a p-value
no_test: it reports no statistical test
guessed_encoding: >-
  {file} is not UTF-8, and was read as {encoding}; if its letters look wrong, save it as UTF-8 or set `encoding`
