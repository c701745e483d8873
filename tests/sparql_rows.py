import csv
import io

from wn_homonymy.sparql.answer import answer


def rows(store, text):
    return list(csv.reader(io.StringIO(answer(store, text, ["text/csv"]).content.decode())))[1:]
