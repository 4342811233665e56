<?xml version='1.0' encoding='utf-8'?>
<DOC>
<DISCOURSE Dateline="某社青禾3月7日电（记者某某）" DiscourseTopic="青禾镇建成山间气象站" Genre="虚构">
<LEAD>气象站建成。</LEAD>
<ABSTRACT>气象站建成，可以预警霜冻。</ABSTRACT>
</DISCOURSE>
<RELATION>
<R Center="3" ChildList="" Function="Story" ID="7" Layer="4" ParagraphPosition="2...2|3...3" ParentId="3" RelationType="Joint" StructureType="Parallel segmentation"/>
<R Center="1" ChildList="7" Function="Story" ID="3" Layer="3" ParagraphPosition="1...1|2...3" ParentId="2" RelationType="Elaboration" StructureType="Hierarchical segmentation"/>
<R Center="1" ChildList="3" Function="Story" ID="2" Layer="2" ParagraphPosition="1...3|4...4" ParentId="1" RelationType="Background" StructureType="Hierarchical segmentation"/>
<R Center="1" ChildList="2" Function="NewsReport" ID="1" Layer="1" ParagraphPosition="1...4|5...5" ParentId="-1" RelationType="Evaluation" StructureType="Hierarchical segmentation"/>
</RELATION>
<TEXT>
<P Function="Lead" ID="1" ParagraphTopic="气象站建成。">青禾镇的第一座山间气象站今天建成。它将为周边十二个村庄提供霜冻预警。</P>
<P Function="Situation" ID="2" ParagraphTopic="它记录天气。">气象站设在海拔九百米的云岭上，每十分钟记录一次气温、湿度和风速。</P>
<P Function="Situation" ID="3" ParagraphTopic="它有雨量计。">站内还装有一台雨量计，数据直接传到镇里的农业服务中心。</P>
<P Function="Background" ID="4" ParagraphTopic="去年有霜冻。">去年春天，一场没有预报的霜冻使当地茶园减产三成。</P>
<P Function="Comment" ID="5" ParagraphTopic="茶农欢迎。">茶农们说，有了预警，今后就能提前给茶树盖上防霜布。（完）</P>
</TEXT>
<NOTE>虚构</NOTE>
</DOC>
