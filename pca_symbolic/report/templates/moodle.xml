{# Formulas are left for Moodle's MathJax filter. #}
{% macro words(text) %}
{% for part in text %}{% if part is string %}{{ part }}{% else %}\({{ part.latex }}\){% endif %}{% endfor %}
{% endmacro %}
{% macro setting(opening, table, closing) %}
<p>{{ words(opening) }}</p><table border="1" cellpadding="4" style="text-align: right">
<tr>{% for cell in table.header %}<th>{{ words(cell) }}</th>{% endfor %}</tr>
{% for row in table.rows %}
<tr>{% for cell in row %}<td>{{ words(cell) }}</td>{% endfor %}</tr>
{% endfor %}
</table>{% for text in closing if text %}<p>{{ words(text) }}</p>{% endfor %}
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for student, data, tasks in students %}
  <question type="category">
{# In a category's path, a slash that is part of a name is doubled. #}
    <category><text>$course$/top/{{ category }}/{{ printable(student) | replace("/", "//") }}</text></category>
  </question>
{% set shared = setting(*data) %}
{% for name, wording, answer in tasks %}
  <question type="numerical">
    <name><text>{{ printable(student) }} {{ name }}</text></name>
    <questiontext format="html">
      <text>{% filter forceescape %}{{ shared }}<p><strong>{{ words(wording) }}</strong></p>{% endfilter %}</text>
    </questiontext>
    <defaultgrade>1</defaultgrade>
    <answer fraction="100"><text>{{ answer }}</text><tolerance>{{ tolerance }}</tolerance></answer>
  </question>
{% endfor %}
{% endfor %}
</quiz>
