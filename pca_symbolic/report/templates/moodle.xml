{# Formulas are left for Moodle's MathJax filter. A brace in a text would open an answer box. #}
{% macro words(text) %}
{% for part in text %}{% if part is string %}{{ printable(part) | e | replace("{", "&#123;" | safe) }}{% else %}\({{ part.latex }}\){% endif %}{% endfor %}
{% endmacro %}
{% macro setting(opening, table, closing) %}
<p>{{ words(opening) }}</p><table border="1" cellpadding="4" style="text-align: right">
<tr>{% for cell in table.header %}<th>{{ words(cell) }}</th>{% endfor %}</tr>
{% for row in table.rows %}
<tr>{% for cell in row %}<td>{{ words(cell) }}</td>{% endfor %}</tr>
{% endfor %}
</table>{% for text in closing if text %}<p>{{ words(text) }}</p>{% endfor %}
{% endmacro %}
{% macro parts(tasks) %}
<ol>
{% for wording, boxes in tasks %}
<li><p>{{ words(wording) }}</p><p>
{% for symbol, answer, tolerance in boxes %}
\({{ symbol.latex }} =\) {{ "{" }}1:NUMERICAL:={{ answer }}:{{ tolerance }}}
{% endfor %}
</p></li>
{% endfor %}
</ol>
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
{# In a category's path, a slash that is part of a name is doubled. #}
    <category><text>$course$/top/{{ printable(category) | replace("/", "//") }}</text></category>
  </question>
{% for number, data, tasks in variants %}
  <question type="cloze">
    <name><text>{{ printable(category) }} {{ number }}</text></name>
    <questiontext format="html">
      <text>{% filter forceescape %}{{ setting(*data) }}{{ parts(tasks) }}{% endfilter %}</text>
    </questiontext>
    <generalfeedback format="html"><text></text></generalfeedback>
  </question>
{% endfor %}
</quiz>
