<?xml version="1.0" encoding="utf-8"?>
{% set campaign = session.campaign %}
{% set id = site ~ "/c/" ~ campaign.slug ~ "/notices#" ~ session.seat.number %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ campaign.name | printable }}</title>
  <link href="{{ site }}/c/{{ campaign.slug }}"/>
  <author><name>Rollbook</name></author>
  <updated>{{ (notices[0].at if notices else session.now).isoformat() }}</updated>
  {% for notice in notices %}
  <entry>
    <id>{{ id }}-{{ notice.number }}-{{ notice.at.timestamp() | int }}</id>
    <title>{{ notice.title | printable }}</title>
    <link href="{{ site }}{{ address_of(campaign, notice) }}"/>
    <updated>{{ notice.at.isoformat() }}</updated>
    <summary>{{ notice.text | printable }}</summary>
  </entry>
  {% endfor %}
</feed>
