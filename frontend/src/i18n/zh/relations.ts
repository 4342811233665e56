// The examples are fictional.
export const relations = {
  Joint: {
    definition: "各部分地位平等，围绕同一话题，顺序可以调换。",
    example: "茶叶产量增长两成。｜柑橘收成创下新高。",
  },
  Sequence: {
    definition: "按时间或步骤的先后依次叙述。",
    example: "代表团九时抵达镇上。｜随后参观了茶厂。",
  },
  Progression: {
    definition: "后一部分在前一部分的基础上更进一层。",
    example: "茶叶已畅销全省。｜如今更是远销海外。",
  },
  Contrast: {
    definition: "两部分相互对照，显出差异。",
    example: "沿海降雨创下纪录。｜内陆却水井干涸。",
  },
  Supplement: {
    definition: "后一部分补充相关信息，删去也不影响前文。",
    example: "图书馆今天开馆。｜另悉，隔壁还将开设书店。",
  },
  "Cause-Result": {
    definition: "先说原因，后说结果。",
    example: "四月突降霜冻。｜茶叶因此减产三成。",
  },
  "Result-Cause": {
    definition: "先说结果，后说原因。",
    example: "茶叶减产三成。｜这主要是四月的霜冻所致。",
  },
  Background: {
    definition: "一部分交代另一部分的历史或环境。",
    example: "大桥今天通车。｜该桥于三年前动工。",
  },
  "Behavior-Purpose": {
    definition: "先说行为，后说目的。",
    example: "镇里建起气象站。｜此举旨在预警霜冻。",
  },
  "Purpose-Behavior": {
    definition: "先说目的，后说行为。",
    example: "镇里希望提前预警霜冻。｜为此建起了气象站。",
  },
  Elaboration: {
    definition: "后一部分解释前一部分，或展开其细节。",
    example: "气象站今天建成。｜它每十分钟记录一次气温。",
  },
  Summary: {
    definition: "后一部分概括前文。",
    example: "茶叶、水果、水产都很畅销。｜总之，今年是个丰年。",
  },
  Evaluation: {
    definition: "一部分对另一部分作出评论或判断。",
    example: "大桥今天通车。｜专家认为它堪称当地典范。",
  },
  "Statement-Illustration": {
    definition: "先作陈述，后举例子。",
    example: "许多村庄做起了电商。｜例如云岭村每天都发货。",
  },
  "Illustration-Statement": {
    definition: "先举例子，后作陈述。",
    example: "云岭村每天发出茶叶。｜像这样做电商的村庄还有很多。",
  },
};
