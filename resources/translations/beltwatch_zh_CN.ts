<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>unknown rule</source>
        <translation>未知的报警规则</translation>
    </message>
    <message>
        <source>give a reason for shelving, of up to {longest_reason} characters</source>
        <translation>请填写搁置原因，最多 {longest_reason} 个字符</translation>
    </message>
    <message>
        <source>an alarm can be shelved for up to {longest_shelving_h} hours</source>
        <translation>报警最多可搁置 {longest_shelving_h} 小时</translation>
    </message>
    <message>
        <source>Off-track warning</source>
        <translation>跑偏预警</translation>
    </message>
    <message>
        <source>Check the loading point and the idlers on that side.</source>
        <translation>请检查落料点及该侧的托辊。</translation>
    </message>
    <message>
        <source>Off-track trip</source>
        <translation>严重跑偏</translation>
    </message>
    <message>
        <source>Stop the belt before its edge meets the structure.</source>
        <translation>请在带边碰到机架之前停机。</translation>
    </message>
    <message>
        <source>New damage</source>
        <translation>新损伤</translation>
    </message>
    <message>
        <source>Look at its picture, then confirm it or mark it false.</source>
        <translation>请查看图片，然后确认或标记为误报。</translation>
    </message>
    <message>
        <source>Damage is growing</source>
        <translation>损伤正在扩大</translation>
    </message>
    <message>
        <source>Compare its pictures, and plan the repair.</source>
        <translation>请对比前后图片，安排修补。</translation>
    </message>
    <message>
        <source>Rip</source>
        <translation>纵向撕裂</translation>
    </message>
    <message>
        <source>Stop the belt, and look for what is cutting it at the loading point.</source>
        <translation>请停机，并到落料点查找划伤输送带的物体。</translation>
    </message>
    <message>
        <source>Foreign object</source>
        <translation>异物</translation>
    </message>
    <message>
        <source>Stop the belt or divert the load before the discharge.</source>
        <translation>请在异物到达卸料点之前停机或分流物料。</translation>
    </message>
    <message>
        <source>No pictures</source>
        <translation>无图像</translation>
    </message>
    <message>
        <source>Check the camera&apos;s power and cable. It is reconnected by itself.</source>
        <translation>请检查相机的电源和线缆。系统会自动重连。</translation>
    </message>
    <message>
        <source>The picture is frozen</source>
        <translation>画面冻结</translation>
    </message>
    <message>
        <source>Restart the camera or its recorder.</source>
        <translation>请重启相机或录像机。</translation>
    </message>
    <message>
        <source>The picture is dark</source>
        <translation>画面过暗</translation>
    </message>
    <message>
        <source>Check the lamp, and that nothing covers the lens.</source>
        <translation>请检查补光灯，并确认镜头未被遮挡。</translation>
    </message>
    <message>
        <source>The camera is blinded</source>
        <translation>画面过曝或被遮挡</translation>
    </message>
    <message>
        <source>Shade the lens from glare, or uncover it.</source>
        <translation>请为镜头遮挡强光，或移开遮挡物。</translation>
    </message>
    <message>
        <source>The picture is blurred</source>
        <translation>画面模糊</translation>
    </message>
    <message>
        <source>Wipe the lens, and check the focus.</source>
        <translation>请擦拭镜头并检查对焦。</translation>
    </message>
    <message>
        <source>The lens is dirty</source>
        <translation>镜头脏污</translation>
    </message>
    <message>
        <source>Clean the lens.</source>
        <translation>请清洁镜头。</translation>
    </message>
    <message>
        <source>The belt&apos;s edges are lost</source>
        <translation>找不到输送带边缘</translation>
    </message>
    <message>
        <source>Look at the picture. If the belt shows, teach its edges under Set up.</source>
        <translation>请查看画面。若能看到输送带，请在“设置”中示教边缘。</translation>
    </message>
    <message>
        <source>The belt&apos;s position is lost</source>
        <translation>输送带位置丢失</translation>
    </message>
    <message>
        <source>Check that the numbers can be read, and that the numbers table is right.</source>
        <translation>请检查带号是否清晰可读，以及带号表是否正确。</translation>
    </message>
    <message>
        <source>The camera has moved</source>
        <translation>相机已移位</translation>
    </message>
    <message>
        <source>Off-track is withheld. Centre the camera again under Set up.</source>
        <translation>跑偏值已暂停显示。请在“设置”中重新对中相机。</translation>
    </message>
    <message>
        <source>The analysis has stalled</source>
        <translation>分析已停滞</translation>
    </message>
    <message>
        <source>Restart Beltwatch, and keep the file that beltwatch doctor writes.</source>
        <translation>请重启 Beltwatch，并保留 beltwatch doctor 生成的文件。</translation>
    </message>
    <message>
        <source>Some of the belt is going by uninspected</source>
        <translation>部分输送带未经检测</translation>
    </message>
    <message>
        <source>Close other programs, or lower the camera&apos;s resolution.</source>
        <translation>请关闭其他程序，或降低相机分辨率。</translation>
    </message>
    <message>
        <source>The disk is nearly full</source>
        <translation>磁盘即将写满</translation>
    </message>
    <message>
        <source>Free some space. Old pictures are being removed.</source>
        <translation>请释放磁盘空间。旧图片正在被清理。</translation>
    </message>
    <message>
        <source>The log cannot be written</source>
        <translation>无法写入记录库</translation>
    </message>
    <message>
        <source>Free some disk space. Inspection goes on, and its findings wait in memory.</source>
        <translation>请释放磁盘空间。检测仍在继续，结果暂存于内存。</translation>
    </message>
    <message>
        <source>The log was damaged</source>
        <translation>记录库已损坏</translation>
    </message>
    <message>
        <source>It was set aside and a new one begun. Restore the latest backup.</source>
        <translation>已将其移至别处并新建记录库。请恢复最近的备份。</translation>
    </message>
    <message>
        <source>The plant link is down</source>
        <translation>工厂通信中断</translation>
    </message>
    <message>
        <source>Check the network and the broker. Events are kept until it returns.</source>
        <translation>请检查网络和代理服务器。事件会保留到通信恢复。</translation>
    </message>
    <message>
        <source>no Basler camera {serial}was found</source>
        <translation>未找到 Basler 相机 {serial}</translation>
    </message>
    <message>
        <source>; present: {serials}</source>
        <translation>；现有：{serials}</translation>
    </message>
    <message>
        <source>{name} cannot be opened: {reason}</source>
        <translation>无法打开 {name}：{reason}</translation>
    </message>
    <message>
        <source>{name} failed: {reason}</source>
        <translation>{name} 出错：{reason}</translation>
    </message>
    <message>
        <source>{name} stopped sending</source>
        <translation>{name} 已停止发送图像</translation>
    </message>
    <message>
        <source>{file} cannot be saved: {reason}</source>
        <translation>无法保存 {file}：{reason}</translation>
    </message>
    <message>
        <source>{name} has no setting for basler.{key}</source>
        <translation>{name} 不支持 basler.{key} 设置</translation>
    </message>
    <message>
        <source>{name} refuses basler.{key} = {value}: {reason}</source>
        <translation>{name} 拒绝 basler.{key} = {value}：{reason}</translation>
    </message>
    <message>
        <source>{word} is not a USB camera: write usb:0 for the first</source>
        <translation>{word} 不是 USB 相机：第一台请写 usb:0</translation>
    </message>
    <message>
        <source>{shown_address} is not an rtsp:// or http:// address</source>
        <translation>{shown_address} 不是 rtsp:// 或 http:// 地址</translation>
    </message>
    <message>
        <source>{path} does not exist</source>
        <translation>{path} 不存在</translation>
    </message>
    <message>
        <source>the source is neither a file nor an rtsp:// or http:// address</source>
        <translation>图像来源既不是文件，也不是 rtsp:// 或 http:// 地址</translation>
    </message>
    <message>
        <source>there is no {word}; the demos are {demos}</source>
        <translation>没有 {word}；可用的演示为 {demos}</translation>
    </message>
    <message>
        <source>{file} is not a readable video</source>
        <translation>{file} 不是可读的视频</translation>
    </message>
    <message>
        <source>none of the pictures in {path} is readable</source>
        <translation>{path} 中没有可读的图片</translation>
    </message>
    <message>
        <source>no USB camera {address} was found</source>
        <translation>未找到 USB 相机 {address}</translation>
    </message>
    <message>
        <source>the camera at {name} does not answer, or refuses the path or the password</source>
        <translation>{name} 处的相机无响应，或拒绝了路径或密码</translation>
    </message>
    <message>
        <source>the camera at {name} stopped sending</source>
        <translation>{name} 处的相机已停止发送图像</translation>
    </message>
    <message>
        <source>{file} is larger than {largest_mb} MB, the limit for such a file</source>
        <translation>{file} 超过此类文件 {largest_mb} MB 的上限</translation>
    </message>
    <message>
        <source>{file} cannot be read: {cause}</source>
        <translation>无法读取 {file}：{cause}</translation>
    </message>
    <message>
        <source>{file} is not a text file</source>
        <translation>{file} 不是文本文件</translation>
    </message>
    <message>
        <source>line {line}: &quot;{cells}&quot; must be the distance from each number to the next</source>
        <translation>第 {line} 行：“{cells}”应为每个带号到下一个带号的距离</translation>
    </message>
    <message>
        <source>line {line}: &quot;{number}&quot; is not a belt number</source>
        <translation>第 {line} 行：“{number}”不是带号</translation>
    </message>
    <message>
        <source>line {line}: number {found} is listed twice, or has more than four digits</source>
        <translation>第 {line} 行：带号 {found} 重复或超过四位</translation>
    </message>
    <message>
        <source>line {line}: commas separate the columns here, so write the distance with a decimal point</source>
        <translation>第 {line} 行：此处以逗号分列，距离请用小数点</translation>
    </message>
    <message>
        <source>found no rows of a belt number and the metres to the next</source>
        <translation>未找到包含带号及其间距的行</translation>
    </message>
    <message>
        <source>this is not a table: {cause}</source>
        <translation>这不是表格：{cause}</translation>
    </message>
    <message>
        <source>line {line}: &quot;{text}&quot; is not a distance of 0.2 m or more to the next number</source>
        <translation>第 {line} 行：“{text}”不是 0.2 m 及以上的间距</translation>
    </message>
    <message>
        <source>two sites have Modbus unit {unit} on port {port}; give each its own modbus.unit</source>
        <translation>两个站点在端口 {port} 上都使用 Modbus 单元 {unit}；请分别设置 modbus.unit</translation>
    </message>
    <message>
        <source>Modbus cannot listen on {host}:{port}: the port is in use or not allowed, or the host is not this PC</source>
        <translation>Modbus 无法监听 {host}:{port}：端口被占用或不允许使用，或该地址不属于本机</translation>
    </message>
    <message>
        <source>the broker has not answered yet</source>
        <translation>代理服务器尚未响应</translation>
    </message>
    <message>
        <source>mqtt.ca_file {authority} is not a readable PEM certificate</source>
        <translation>mqtt.ca_file {authority} 不是可读的 PEM 证书</translation>
    </message>
    <message>
        <source>the broker does not answer, or its certificate is not trusted</source>
        <translation>代理服务器无响应，或其证书不受信任</translation>
    </message>
    <message>
        <source>the connection to the broker was lost</source>
        <translation>与代理服务器的连接已断开</translation>
    </message>
    <message>
        <source>the broker refuses the user or the password</source>
        <translation>代理服务器拒绝了用户名或密码</translation>
    </message>
    <message>
        <source>{file} is damaged; delete it to start with the usual preferences</source>
        <translation>{file} 已损坏；删除后将使用默认偏好设置</translation>
    </message>
    <message>
        <source>a PIN has 4 to 64 characters</source>
        <translation>PIN 码须为 4 至 64 个字符</translation>
    </message>
    <message>
        <source>left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>discharge in {seconds:.0f} s</source>
        <translation>{seconds:.0f} 秒后到达卸料点</translation>
    </message>
    <message>
        <source>past the discharge</source>
        <translation>已过卸料点</translation>
    </message>
    <message>
        <source> (and {count} earlier)</source>
        <translation>（此前另有 {count} 次）</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>Urgent</source>
        <translation>紧急</translation>
    </message>
    <message>
        <source>Shelved until {time}: {reason}</source>
        <translation>搁置至 {time}：{reason}</translation>
    </message>
    <message>
        <source>Unacknowledged</source>
        <translation>未确认</translation>
    </message>
    <message>
        <source>Acknowledged</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Gone, unacknowledged</source>
        <translation>已恢复，未确认</translation>
    </message>
    <message>
        <source>Suppressed by its cause</source>
        <translation>被其根源报警抑制</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Raised</source>
        <translation>发生</translation>
    </message>
    <message>
        <source>Raised, not announced</source>
        <translation>发生，未提示</translation>
    </message>
    <message>
        <source>Gone</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Silenced</source>
        <translation>已消音</translation>
    </message>
    <message>
        <source>Shelved</source>
        <translation>已搁置</translation>
    </message>
    <message>
        <source>Unshelved</source>
        <translation>取消搁置</translation>
    </message>
    <message>
        <source>Suppressed</source>
        <translation>被抑制</translation>
    </message>
    <message>
        <source>No longer suppressed</source>
        <translation>解除抑制</translation>
    </message>
    <message>
        <source>Setting changed</source>
        <translation>设置变更</translation>
    </message>
    <message>
        <source>not given</source>
        <translation>未填写</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Masked areas</source>
        <translation>屏蔽区域</translation>
    </message>
    <message>
        <source>Picture quality</source>
        <translation>图像质量</translation>
    </message>
    <message>
        <source>Not checked.</source>
        <translation>未检查。</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>水平</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>% of the belt&apos;s width</source>
        <translation>带宽的 %</translation>
    </message>
    <message>
        <source>Centring</source>
        <translation>对中</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>标定</translation>
    </message>
    <message>
        <source>Not done: off-track counts from the picture&apos;s middle column.</source>
        <translation>未进行：跑偏以画面中线为基准。</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边缘</translation>
    </message>
    <message>
        <source>Taught pictures</source>
        <translation>示教图片</translation>
    </message>
    <message>
        <source>Not taught.</source>
        <translation>未示教。</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>带号</translation>
    </message>
    <message>
        <source>Loop length</source>
        <translation>整圈长度</translation>
    </message>
    <message>
        <source>Belt</source>
        <translation>输送带</translation>
    </message>
    <message>
        <source>Repair station</source>
        <translation>检修工位</translation>
    </message>
    <message>
        <source>Off-track limits</source>
        <translation>跑偏限值</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>预警</translation>
    </message>
    <message>
        <source>Trip</source>
        <translation>停机</translation>
    </message>
    <message>
        <source>Commissioning record: {name}</source>
        <translation>调试记录：{name}</translation>
    </message>
    <message>
        <source>a report covers more than 0 and up to {longest_report_h} hours</source>
        <translation>报告时长须大于 0 且不超过 {longest_report_h} 小时</translation>
    </message>
    <message>
        <source>Shift report</source>
        <translation>班次报告</translation>
    </message>
    <message>
        <source>From {start} to {end}</source>
        <translation>从 {start} 到 {end}</translation>
    </message>
    <message>
        <source>Nothing has been logged.</source>
        <translation>暂无记录。</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Inspected while Beltwatch ran: {share} of the travel</source>
        <translation>运行期间已检测的行程占比：{share}</translation>
    </message>
    <message>
        <source>Blind, or not running: {time} of {period}</source>
        <translation>失明或未运行：{time}（共 {period}）</translation>
    </message>
    <message>
        <source>Alarms: {count}</source>
        <translation>报警：{count}</translation>
    </message>
    <message>
        <source>New faults: {count}</source>
        <translation>新故障：{count}</translation>
    </message>
    <message>
        <source>Changed settings: {count}</source>
        <translation>设置变更：{count}</translation>
    </message>
    <message>
        <source>Off-track trend, {unit} (right is up)</source>
        <translation>跑偏趋势，{unit}（向上为右）</translation>
    </message>
    <message>
        <source>and {count} more</source>
        <translation>另有 {count} 条</translation>
    </message>
    <message>
        <source>Tear</source>
        <translation>撕裂</translation>
    </message>
    <message>
        <source>Hole</source>
        <translation>破洞</translation>
    </message>
    <message>
        <source>Puncture</source>
        <translation>刺穿</translation>
    </message>
    <message>
        <source>Impact</source>
        <translation>砸伤</translation>
    </message>
    <message>
        <source>Wear</source>
        <translation>磨损</translation>
    </message>
    <message>
        <source>Splice</source>
        <translation>接头</translation>
    </message>
    <message>
        <source>Width change</source>
        <translation>带宽突变</translation>
    </message>
    <message>
        <source>Rod</source>
        <translation>杆状物</translation>
    </message>
    <message>
        <source>Wood</source>
        <translation>木料</translation>
    </message>
    <message>
        <source>Other object</source>
        <translation>其他异物</translation>
    </message>
    <message>
        <source>Crazing</source>
        <translation>裂纹</translation>
    </message>
    <message>
        <source>Inclusion</source>
        <translation>夹杂</translation>
    </message>
    <message>
        <source>Patches</source>
        <translation>斑块</translation>
    </message>
    <message>
        <source>Pitted surface</source>
        <translation>麻点</translation>
    </message>
    <message>
        <source>Rolled-in scale</source>
        <translation>氧化铁皮压入</translation>
    </message>
    <message>
        <source>Scratches</source>
        <translation>划痕</translation>
    </message>
    <message>
        <source>Defect</source>
        <translation>缺陷</translation>
    </message>
    <message>
        <source>Clean</source>
        <translation>合格</translation>
    </message>
    <message>
        <source>Logged</source>
        <translation>已记录</translation>
    </message>
    <message>
        <source>Off-track left</source>
        <translation>向左跑偏</translation>
    </message>
    <message>
        <source>Off-track right</source>
        <translation>向右跑偏</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新发现</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>已核实</translation>
    </message>
    <message>
        <source>Repaired</source>
        <translation>已修复</translation>
    </message>
    <message>
        <source>False</source>
        <translation>误报</translation>
    </message>
    <message>
        <source>Cut out</source>
        <translation>已切除</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>carrying face</source>
        <translation>承载面</translation>
    </message>
    <message>
        <source>pulley face</source>
        <translation>非承载面</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Grown</source>
        <translation>已扩大</translation>
    </message>
    <message>
        <source>Seen again</source>
        <translation>再次发现</translation>
    </message>
    <message>
        <source>Added by hand</source>
        <translation>手动添加</translation>
    </message>
    <message>
        <source>Position corrected</source>
        <translation>位置已修正</translation>
    </message>
    <message>
        <source>Merged into</source>
        <translation>并入</translation>
    </message>
    <message>
        <source>Merged with</source>
        <translation>合并了</translation>
    </message>
    <message>
        <source>Minor</source>
        <translation>轻微</translation>
    </message>
    <message>
        <source>Major</source>
        <translation>较重</translation>
    </message>
    <message>
        <source>Critical</source>
        <translation>严重</translation>
    </message>
    <message>
        <source>the splice</source>
        <translation>接头</translation>
    </message>
    <message>
        <source>no. {number}</source>
        <translation>{number} 号</translation>
    </message>
    <message>
        <source>Coil {number}</source>
        <translation>钢卷 {number}</translation>
    </message>
    <message>
        <source>{metres:.1f} m after {mark}</source>
        <translation>{mark}之后 {metres:.1f} m</translation>
    </message>
    <message>
        <source>Position along the belt unknown</source>
        <translation>沿带位置未知</translation>
    </message>
    <message>
        <source>({metres:.1f} m before {mark})</source>
        <translation>（{mark}之前 {metres:.1f} m）</translation>
    </message>
    <message>
        <source>{mm:.0f} mm from the left edge</source>
        <translation>距左边缘 {mm:.0f} mm</translation>
    </message>
    <message>
        <source>{share:.0%} of the width from the left edge</source>
        <translation>距左边缘为带宽的 {share:.0%}</translation>
    </message>
    <message>
        <source>Left is the left of the camera&apos;s picture.</source>
        <translation>“左”指相机画面的左侧。</translation>
    </message>
    <message>
        <source>Left is your left when the belt runs towards you, as at the camera.</source>
        <translation>输送带迎面而来时，您的左手边即为“左”，与相机处一致。</translation>
    </message>
    <message>
        <source>Left is your left when the belt runs away from you, as at the camera.</source>
        <translation>输送带离您而去时，您的左手边即为“左”，与相机处一致。</translation>
    </message>
    <message>
        <source>a work sheet holds up to {most} faults; narrow the search</source>
        <translation>工单最多包含 {most} 条故障；请缩小搜索范围</translation>
    </message>
    <message>
        <source>passes: {count}</source>
        <translation>经过次数：{count}</translation>
    </message>
    <message>
        <source>growing</source>
        <translation>扩大中</translation>
    </message>
    <message>
        <source>last seen {time}</source>
        <translation>最近发现于 {time}</translation>
    </message>
    <message>
        <source>{time} · Open damage, in order of arrival: {count}</source>
        <translation>{time} · 未关闭的损伤（按到达顺序）：{count}</translation>
    </message>
    <message>
        <source>Belt repair work sheet</source>
        <translation>输送带检修工单</translation>
    </message>
    <message>
        <source>there is no alarm {unknown}; they are {rules}</source>
        <translation>没有名为 {unknown} 的报警；可用的有 {rules}</translation>
    </message>
    <message>
        <source>{path}: give belt.numbers or belt.numbers_file, not both</source>
        <translation>{path}：belt.numbers 与 belt.numbers_file 只能填写其一</translation>
    </message>
    <message>
        <source>this site has no file yet</source>
        <translation>此站点尚无文件</translation>
    </message>
    <message>
        <source>{path} cannot be saved: {cause}</source>
        <translation>无法保存 {path}：{cause}</translation>
    </message>
    <message>
        <source>{path} is not valid TOML: {cause}</source>
        <translation>{path} 不是有效的 TOML：{cause}</translation>
    </message>
    <message>
        <source>the site file gives a key of [{key}] twice, in different letter case</source>
        <translation>站点文件的 [{key}] 中有仅大小写不同的重复键</translation>
    </message>
    <message>
        <source>unknown key {key}</source>
        <translation>未知的键 {key}</translation>
    </message>
    <message>
        <source>; did you mean {key}?</source>
        <translation>；是否应为 {key}？</translation>
    </message>
    <message>
        <source>must be a whole number</source>
        <translation>必须是整数</translation>
    </message>
    <message>
        <source>must be a number</source>
        <translation>必须是数字</translation>
    </message>
    <message>
        <source>must be more than {gt:g}</source>
        <translation>必须大于 {gt:g}</translation>
    </message>
    <message>
        <source>must be at least {ge:g}</source>
        <translation>不得小于 {ge:g}</translation>
    </message>
    <message>
        <source>must be less than {lt:g}</source>
        <translation>必须小于 {lt:g}</translation>
    </message>
    <message>
        <source>must be at most {le:g}</source>
        <translation>不得大于 {le:g}</translation>
    </message>
    <message>
        <source>must be one of {expected}</source>
        <translation>必须是 {expected} 之一</translation>
    </message>
    <message>
        <source>a point lies on the belt; choose spots on the frame that the belt does not hide</source>
        <translation>有一个点落在输送带上；请选择机架上不被输送带遮挡的位置</translation>
    </message>
    <message>
        <source>{path} names no camera.source, so give a SOURCE</source>
        <translation>{path} 未指定 camera.source，请给出图像来源</translation>
    </message>
    <message>
        <source>one program watches up to {most_belts} cameras</source>
        <translation>一个程序最多监视 {most_belts} 台相机</translation>
    </message>
    <message>
        <source>two sites are named &quot;{twice}&quot;; give each its own name</source>
        <translation>有两个站点都名为“{twice}”；请分别命名</translation>
    </message>
    <message>
        <source>the demo cannot share a log with a real belt; watch it by itself</source>
        <translation>演示不能与真实输送带共用记录库；请单独运行演示</translation>
    </message>
    <message>
        <source>each edge must span a tenth of the picture&apos;s height; if the belt runs sideways, set camera.turn_deg</source>
        <translation>每条边缘须至少跨越画面高度的十分之一；若输送带横向运行，请设置 camera.turn_deg</translation>
    </message>
    <message>
        <source>an edge lies far outside the picture, which is {width} by {height} pixels</source>
        <translation>有一条边缘远在画面之外，画面为 {width}×{height} 像素</translation>
    </message>
    <message>
        <source>the left edge must lie to the left of the right one, with the belt between them</source>
        <translation>左边缘须位于右边缘的左侧，输送带在两者之间</translation>
    </message>
    <message>
        <source>that picture is not the size of this camera&apos;s</source>
        <translation>该图片与此相机的画面尺寸不同</translation>
    </message>
    <message>
        <source>no belt was found in that picture</source>
        <translation>该图片中未找到输送带</translation>
    </message>
    <message>
        <source>the belt runs true in that picture</source>
        <translation>该图片中的输送带没有跑偏</translation>
    </message>
    <message>
        <source>Give the exposure time and the belt&apos;s speed.</source>
        <translation>请填写曝光时间和带速。</translation>
    </message>
    <message>
        <source>Shorten the exposure to {us:.0f} µs, and add light.</source>
        <translation>请将曝光缩短至 {us:.0f} µs 并加强照明。</translation>
    </message>
    <message>
        <source>Sharpness</source>
        <translation>清晰度</translation>
    </message>
    <message>
        <source>steps {px:.1f} px wide</source>
        <translation>过渡宽度 {px:.1f} 像素</translation>
    </message>
    <message>
        <source>Focus on the near belt, and clean the lens.</source>
        <translation>请对近处带面对焦，并清洁镜头。</translation>
    </message>
    <message>
        <source>Brightness</source>
        <translation>亮度</translation>
    </message>
    <message>
        <source>Add light before adding gain.</source>
        <translation>请先加强照明，再提高增益。</translation>
    </message>
    <message>
        <source>Shorten the exposure.</source>
        <translation>请缩短曝光。</translation>
    </message>
    <message>
        <source>Clipping</source>
        <translation>过曝与死黑</translation>
    </message>
    <message>
        <source>Aim the lamp so that it does not reflect into the lens.</source>
        <translation>请调整灯光方向，避免反光进入镜头。</translation>
    </message>
    <message>
        <source>Light the belt more evenly.</source>
        <translation>请让照明更均匀。</translation>
    </message>
    <message>
        <source>Motion blur</source>
        <translation>运动模糊</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>分辨率</translation>
    </message>
    <message>
        <source>{mm:.1f} mm a pixel</source>
        <translation>每像素 {mm:.1f} mm</translation>
    </message>
    <message>
        <source>Move closer, or zoom in.</source>
        <translation>请靠近或放大。</translation>
    </message>
    <message>
        <source>Needs the belt in view, and its width.</source>
        <translation>需要画面中有输送带，并已填写带宽。</translation>
    </message>
    <message>
        <source>the last belt cannot be removed; choose another source for it</source>
        <translation>不能移除最后一条输送带；请为其选择其他图像来源</translation>
    </message>
    <message>
        <source>another Beltwatch is writing to this log; make the change in that one</source>
        <translation>另一个 Beltwatch 正在写入此记录库；请在那里修改</translation>
    </message>
    <message>
        <source>the demo&apos;s belt cannot be re-spliced</source>
        <translation>演示输送带不能重做接头</translation>
    </message>
    <message>
        <source>a site named &quot;{name}&quot; already exists; choose another name in the first step</source>
        <translation>已有名为“{name}”的站点；请在第一步另取名称</translation>
    </message>
    <message>
        <source>{folder} holds no log</source>
        <translation>{folder} 中没有记录库</translation>
    </message>
    <message>
        <source>{file} exists and is not a backup; name a .zip file</source>
        <translation>{file} 已存在且不是备份；请指定 .zip 文件</translation>
    </message>
    <message>
        <source>{folder} has too little free space for {file}</source>
        <translation>{folder} 的剩余空间不足以恢复 {file}</translation>
    </message>
    <message>
        <source>the demo&apos;s log and a real belt&apos;s cannot take each other&apos;s place</source>
        <translation>演示记录库与真实输送带的记录库不能互相替换</translation>
    </message>
    <message>
        <source>{file} is not a whole Beltwatch backup</source>
        <translation>{file} 不是完整的 Beltwatch 备份</translation>
    </message>
    <message>
        <source>the Beltwatch that writes to {folder} does not answer; the backup is taken up when it restarts</source>
        <translation>正在写入 {folder} 的 Beltwatch 无响应；备份将在其重启时生效</translation>
    </message>
    <message>
        <source>{file} is not a Beltwatch log</source>
        <translation>{file} 不是 Beltwatch 记录库</translation>
    </message>
    <message>
        <source>{file} cannot be read as a log ({cause}); it was left untouched</source>
        <translation>无法将 {file} 作为记录库读取（{cause}）；文件未被改动</translation>
    </message>
    <message>
        <source>{file} was written by a newer Beltwatch; it was left untouched</source>
        <translation>{file} 由更新版本的 Beltwatch 写入；文件未被改动</translation>
    </message>
    <message>
        <source>{file} cannot be checked: {cause}</source>
        <translation>无法检查 {file}：{cause}</translation>
    </message>
    <message>
        <source>{file} is damaged</source>
        <translation>{file} 已损坏</translation>
    </message>
    <message>
        <source>{file} cannot be copied: {cause}</source>
        <translation>无法复制 {file}：{cause}</translation>
    </message>
    <message>
        <source>this data folder holds a real belt&apos;s log; choose another one for the demo</source>
        <translation>此数据文件夹保存着真实输送带的记录；请为演示另选文件夹</translation>
    </message>
    <message>
        <source>this data folder holds the demo&apos;s log; choose another one for a real belt</source>
        <translation>此数据文件夹保存着演示的记录；请为真实输送带另选文件夹</translation>
    </message>
    <message>
        <source>a note may have up to {longest_note} characters</source>
        <translation>备注最多 {longest_note} 个字符</translation>
    </message>
    <message>
        <source>without a numbers table, a position can be corrected only from the same number</source>
        <translation>没有带号表时，只能相对同一带号修正位置</translation>
    </message>
    <message>
        <source>only two different faults of one kind on one belt can be merged</source>
        <translation>只能合并同一输送带上同类的两条不同故障</translation>
    </message>
    <message>
        <source>a re-splice can be recorded only for a belt with a numbers table</source>
        <translation>只有具备带号表的输送带才能记录重做接头</translation>
    </message>
    <message>
        <source>there is no fault {fault_id}; it may have been merged into another</source>
        <translation>没有故障 {fault_id}；它可能已并入其他故障</translation>
    </message>
    <message>
        <source>this belt has no number {number}</source>
        <translation>此输送带没有 {number} 号</translation>
    </message>
    <message>
        <source>&quot;{text}&quot; is not a belt number such as 37, or a range such as 98-3</source>
        <translation>“{text}”不是带号（如 37）或范围（如 98-3）</translation>
    </message>
    <message>
        <source>another Beltwatch is already writing to {folder}</source>
        <translation>另一个 Beltwatch 已在写入 {folder}</translation>
    </message>
    <message>
        <source>the data folder {folder} cannot be used: {cause}</source>
        <translation>无法使用数据文件夹 {folder}：{cause}</translation>
    </message>
    <message>
        <source>the log cannot be written: {cause}</source>
        <translation>无法写入记录库：{cause}</translation>
    </message>
    <message>
        <source>the new model makes {new_errors} errors where the old one makes {old_errors}, so it was not activated</source>
        <translation>新模型有 {new_errors} 处错误，旧模型为 {old_errors} 处，因此未启用</translation>
    </message>
    <message>
        <source>this site has no earlier {model} model</source>
        <translation>此站点没有更早的 {model} 模型</translation>
    </message>
    <message>
        <source>no frame could be read from {path}</source>
        <translation>无法从 {path} 读取任何一帧</translation>
    </message>
    <message>
        <source>it is not valid JSON: {cause}</source>
        <translation>不是有效的 JSON：{cause}</translation>
    </message>
    <message>
        <source>it is not a COCO file: {cause!r}</source>
        <translation>不是 COCO 文件：{cause!r}</translation>
    </message>
    <message>
        <source>its picture is missing</source>
        <translation>缺少对应的图片</translation>
    </message>
    <message>
        <source>a label is incomplete: {cause!r}</source>
        <translation>有标注不完整：{cause!r}</translation>
    </message>
    <message>
        <source>it could belong to {files} or to {files2}</source>
        <translation>它可能属于 {files}，也可能属于 {files2}</translation>
    </message>
    <message>
        <source>a class needs a name of up to {longest_label} characters</source>
        <translation>类别须有名称，最多 {longest_label} 个字符</translation>
    </message>
    <message>
        <source>&quot;{text}&quot; is not a number</source>
        <translation>“{text}”不是数字</translation>
    </message>
    <message>
        <source>a box of {label} is empty, or lies outside the picture</source>
        <translation>{label} 的某个框为空或在图片之外</translation>
    </message>
    <message>
        <source>it has more than one {label}</source>
        <translation>有多个 {label}</translation>
    </message>
    <message>
        <source>it has one edge of the belt, but not the other</source>
        <translation>只标注了输送带的一条边缘</translation>
    </message>
    <message>
        <source>an edge leans inwards, which a box&apos;s diagonal cannot show; export it as COCO</source>
        <translation>有一条边缘向内倾斜，无法用框的对角线表示；请导出为 COCO</translation>
    </message>
    <message>
        <source>it is not valid XML: {cause}</source>
        <translation>不是有效的 XML：{cause}</translation>
    </message>
    <message>
        <source>it is not a VOC annotation</source>
        <translation>不是 VOC 标注</translation>
    </message>
    <message>
        <source>it is for a picture of {stated:g} by {stated2:g} pixels, but {name} has {size} by {size2}</source>
        <translation>它对应 {stated:g}×{stated2:g} 像素的图片，而 {name} 为 {size}×{size2}</translation>
    </message>
    <message>
        <source>an object has no {missing}</source>
        <translation>有一个目标缺少 {missing}</translation>
    </message>
    <message>
        <source>{file} is not valid YAML: {cause}</source>
        <translation>{file} 不是有效的 YAML：{cause}</translation>
    </message>
    <message>
        <source>{file} has no list of class names</source>
        <translation>{file} 中没有类别名称列表</translation>
    </message>
    <message>
        <source>line {count}: {cause}</source>
        <translation>第 {count} 行：{cause}</translation>
    </message>
    <message>
        <source>line {count} has {values} values, which make neither a box nor a polygon</source>
        <translation>第 {count} 行有 {values} 个值，既不构成框也不构成多边形</translation>
    </message>
    <message>
        <source>line {count} is not in shares of the picture, from 0 to 1</source>
        <translation>第 {count} 行不是 0 到 1 的归一化坐标</translation>
    </message>
    <message>
        <source>line {count} has class {kind:g}, which is not in the list of names</source>
        <translation>第 {count} 行的类别 {kind:g} 不在名称列表中</translation>
    </message>
    <message>
        <source>{folder} holds more than {most_files} files; choose the data set&apos;s own folder</source>
        <translation>{folder} 中的文件超过 {most_files} 个；请选择数据集自身的文件夹</translation>
    </message>
    <message>
        <source>{path} holds no labelled pictures</source>
        <translation>{path} 中没有已标注的图片</translation>
    </message>
    <message>
        <source>{folder} is not empty; choose a new folder for the export</source>
        <translation>{folder} 不是空文件夹；请为导出选择新文件夹</translation>
    </message>
    <message>
        <source>it has a class but no box; export it as class folders or as COCO</source>
        <translation>只有类别而没有框；请导出为类别文件夹或 COCO</translation>
    </message>
    <message>
        <source>it has neither a class nor a box</source>
        <translation>既没有类别也没有框</translation>
    </message>
    <message>
        <source>label some pictures first; 50 are a good start</source>
        <translation>请先标注一些图片；建议从 50 张开始</translation>
    </message>
    <message>
        <source>the near and far points are too close together</source>
        <translation>近点与远点靠得太近</translation>
    </message>
    <message>
        <source>the left and right rails are too close together</source>
        <translation>左右纵梁靠得太近</translation>
    </message>
    <message>
        <source>that cut would leave no number on the belt</source>
        <translation>这样切除后输送带上将不剩任何带号</translation>
    </message>
    <message>
        <source>{file} is not a COCO box file: {cause!r}</source>
        <translation>{file} 不是 COCO 框标注文件：{cause!r}</translation>
    </message>
    <message>
        <source>{file} is not an edge label file: {cause!r}</source>
        <translation>{file} 不是边缘标注文件：{cause!r}</translation>
    </message>
    <message>
        <source>{file} is not JSON: {cause}</source>
        <translation>{file} 不是 JSON：{cause}</translation>
    </message>
    <message>
        <source>training needs at least {least_pictures} labelled pictures; 50 are a good start</source>
        <translation>训练至少需要 {least_pictures} 张已标注图片；建议从 50 张开始</translation>
    </message>
    <message>
        <source>the latest pictures are all copies of earlier ones, so a new model could not be measured; add some that differ</source>
        <translation>最新的图片全是早先图片的副本，无法评估新模型；请添加不同的图片</translation>
    </message>
    <message>
        <source>{folder} holds no pictures</source>
        <translation>{folder} 中没有图片</translation>
    </message>
    <message>
        <source>{file} is not a readable picture</source>
        <translation>{file} 不是可读的图片</translation>
    </message>
    <message>
        <source>numbers lists a number twice</source>
        <translation>numbers 中有重复的带号</translation>
    </message>
    <message>
        <source>near must lie below far</source>
        <translation>near 必须位于 far 的下方</translation>
    </message>
    <message>
        <source>speed_m_s needs mm_per_px</source>
        <translation>speed_m_s 需要同时填写 mm_per_px</translation>
    </message>
    <message>
        <source>off-track limits in mm need belt.width_mm</source>
        <translation>以 mm 为单位的跑偏限值需要 belt.width_mm</translation>
    </message>
    <message>
        <source>the off-track trip limit must be above the warning limit</source>
        <translation>跑偏停机限值必须高于预警限值</translation>
    </message>
    <message>
        <source>{folders} holds a model for {name}, not for {name2}</source>
        <translation>{folders} 中是 {name} 模型，而不是 {name2} 模型</translation>
    </message>
    <message>
        <source>{folder} is not a model bundle: it needs a valid {card_file}</source>
        <translation>{folder} 不是模型包：需要有效的 {card_file}</translation>
    </message>
    <message>
        <source>the model in {folder} needs a newer Beltwatch</source>
        <translation>{folder} 中的模型需要更新版本的 Beltwatch</translation>
    </message>
    <message>
        <source>{file} is not a readable ONNX file</source>
        <translation>{file} 不是可读的 ONNX 文件</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Silence (F8)</source>
        <translation>消音 (F8)</translation>
    </message>
    <message>
        <source>Acknowledge (F9)</source>
        <translation>确认 (F9)</translation>
    </message>
    <message>
        <source>No alarms</source>
        <translation>无报警</translation>
    </message>
    <message>
        <source>No belt is being watched</source>
        <translation>当前未监视任何输送带</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Alarm</source>
        <translation>报警</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Acknowledge</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Shelve…</source>
        <translation>搁置…</translation>
    </message>
    <message>
        <source>Unshelve</source>
        <translation>取消搁置</translation>
    </message>
    <message>
        <source>Shift report…</source>
        <translation>班次报告…</translation>
    </message>
    <message>
        <source>Journal, newest first</source>
        <translation>日志，最新在前</translation>
    </message>
    <message>
        <source>{minutes} minutes</source>
        <translation>{minutes} 分钟</translation>
    </message>
    <message>
        <source>{hours} hours</source>
        <translation>{hours} 小时</translation>
    </message>
    <message>
        <source>Shelve: {alarm}</source>
        <translation>搁置：{alarm}</translation>
    </message>
    <message>
        <source>It stays quiet for this long, and then comes back by itself. It is still journalled, and the PLC still sees it.</source>
        <translation>在此期间不再提示，到期后自动恢复。仍会记入日志，PLC 也仍能读到。</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>For</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Coverage, the off-track trend, alarms, new faults and changed settings, for each belt.</source>
        <translation>每条输送带的检测覆盖率、跑偏趋势、报警、新故障和设置变更。</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Ending at</source>
        <translation>截止于</translation>
    </message>
    <message>
        <source>there is no display for the window; `beltwatch run SOURCE --headless` needs none</source>
        <translation>没有可用的显示器；`beltwatch run SOURCE --headless` 无需显示器</translation>
    </message>
    <message>
        <source>the screenshot cannot be saved as {screenshot}</source>
        <translation>无法将截图保存为 {screenshot}</translation>
    </message>
    <message>
        <source>The latest coil</source>
        <translation>最新钢卷</translation>
    </message>
    <message>
        <source>No coil yet</source>
        <translation>尚无钢卷</translation>
    </message>
    <message>
        <source>no defects</source>
        <translation>无缺陷</translation>
    </message>
    <message>
        <source>Coil {number}, in metres</source>
        <translation>钢卷 {number}，单位：米</translation>
    </message>
    <message>
        <source>Coil {number}: a map needs the scale, under Set up</source>
        <translation>钢卷 {number}：缺陷图需要比例，请在“设置”中填写</translation>
    </message>
    <message>
        <source>Writing {file}…</source>
        <translation>正在写入 {file}…</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>已保存 {file}</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>最近发现</translation>
    </message>
    <message>
        <source>blank for the splice</source>
        <translation>留空表示接头</translation>
    </message>
    <message>
        <source>After number</source>
        <translation>起算带号</translation>
    </message>
    <message>
        <source>Metres after it</source>
        <translation>其后米数</translation>
    </message>
    <message>
        <source>{name}: give a number of 0 or more</source>
        <translation>{name}：请输入不小于 0 的数</translation>
    </message>
    <message>
        <source>Earlier notes stay in the history.</source>
        <translation>以前的备注保留在历史中。</translation>
    </message>
    <message>
        <source>Note on #{id}</source>
        <translation>#{id} 的备注</translation>
    </message>
    <message>
        <source>Measure from the number&apos;s centre to the damage&apos;s centre. The correction stays on later laps.</source>
        <translation>请从带号中心量到损伤中心。此修正对以后各圈仍然有效。</translation>
    </message>
    <message>
        <source>Correct the position of #{id}</source>
        <translation>修正 #{id} 的位置</translation>
    </message>
    <message>
        <source>select the two faults to merge: hold Ctrl and click the second</source>
        <translation>请选择要合并的两条故障：按住 Ctrl 点击第二条</translation>
    </message>
    <message>
        <source>#{kept} stays, and takes the passes and pictures of #{other}. This cannot be undone.</source>
        <translation>保留 #{kept}，并接收 #{other} 的经过记录和图片。此操作无法撤销。</translation>
    </message>
    <message>
        <source>Merge two faults</source>
        <translation>合并两条故障</translation>
    </message>
    <message>
        <source>From the left edge, mm</source>
        <translation>距左边缘，mm</translation>
    </message>
    <message>
        <source>Length, mm</source>
        <translation>长度，mm</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Face</source>
        <translation>带面</translation>
    </message>
    <message>
        <source>Add a fault by hand</source>
        <translation>手动添加故障</translation>
    </message>
    <message>
        <source>If the camera sees it later, its passes join this record.</source>
        <translation>相机日后发现它时，经过记录会并入此条。</translation>
    </message>
    <message>
        <source>Metres cut out</source>
        <translation>切除米数</translation>
    </message>
    <message>
        <source>Metres put in</source>
        <translation>接入米数</translation>
    </message>
    <message>
        <source>Give the end of the cut that passes the camera first. Faults keep to their rubber; those on the piece cut out are closed.</source>
        <translation>请填写切除段先经过相机的一端。故障随所在带段保留；切除段上的故障将被关闭。</translation>
    </message>
    <message>
        <source>Record a re-splice</source>
        <translation>记录重做接头</translation>
    </message>
    <message>
        <source>Wheel or + and - to zoom, drag or arrow keys to move, double-click for the whole loop</source>
        <translation>滚轮或 +、- 缩放，拖动或方向键移动，双击显示整圈</translation>
    </message>
    <message>
        <source>The map needs the belt&apos;s numbers and spacing. Give them under Set up.</source>
        <translation>带面图需要带号及其间距。请在“设置”中填写。</translation>
    </message>
    <message>
        <source>{metres:,.0f} m shown · ◀ passes first</source>
        <translation>显示 {metres:,.0f} m · ◀ 先经过</translation>
    </message>
    <message>
        <source>camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>splice</source>
        <translation>接头</translation>
    </message>
    <message>
        <source>Off-track along the belt, {unit}, right is up. A peak at one spot: a crooked splice. Level but off zero: structure or loading.</source>
        <translation>沿带跑偏，{unit}，向上为右。某一处出现尖峰：接头不正。整体偏离零线：机架、托辊或落料问题。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Bringing #{id} to the repair station, {metres:g} m after the camera. The cue allows for {seconds:g} s of coasting.</source>
        <translation>正在将 #{id} 送往相机之后 {metres:g} m 的检修工位。提示已计入 {seconds:g} 秒的滑行。</translation>
    </message>
    <message>
        <source>Belt position unknown</source>
        <translation>输送带位置未知</translation>
    </message>
    <message>
        <source>{metres:.1f} m to go</source>
        <translation>还有 {metres:.1f} m</translation>
    </message>
    <message>
        <source>{metres:.1f} m past</source>
        <translation>已超过 {metres:.1f} m</translation>
    </message>
    <message>
        <source>Belt stopped</source>
        <translation>输送带已停止</translation>
    </message>
    <message>
        <source>Stop in {seconds:.0f} s</source>
        <translation>请在 {seconds:.0f} 秒后停机</translation>
    </message>
    <message>
        <source>■ STOP NOW</source>
        <translation>■ 立即停机</translation>
    </message>
    <message>
        <source>✓ At the station</source>
        <translation>✓ 已到工位</translation>
    </message>
    <message>
        <source>No picture</source>
        <translation>无图片</translation>
    </message>
    <message>
        <source>length, mm</source>
        <translation>长度，mm</translation>
    </message>
    <message>
        <source>width, mm</source>
        <translation>宽度，mm</translation>
    </message>
    <message>
        <source>Then and now</source>
        <translation>前后对比</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>发展</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>reported {seconds:.0f} s before the discharge</source>
        <translation>在到达卸料点前 {seconds:.0f} 秒报警</translation>
    </message>
    <message>
        <source>First</source>
        <translation>首次</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Then</source>
        <translation>此前</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>{model}, calibration {version}</source>
        <translation>{model}，标定 {version}</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>First seen</source>
        <translation>首次发现</translation>
    </message>
    <message>
        <source>No fault matches</source>
        <translation>没有符合条件的故障</translation>
    </message>
    <message>
        <source>Work sheet (PDF)…</source>
        <translation>工单 (PDF)…</translation>
    </message>
    <message>
        <source>Excel workbook…</source>
        <translation>Excel 工作簿…</translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation>CSV 文件…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Add a fault by hand…</source>
        <translation>手动添加故障…</translation>
    </message>
    <message>
        <source>Record a re-splice…</source>
        <translation>记录重做接头…</translation>
    </message>
    <message>
        <source>Add a note…</source>
        <translation>添加备注…</translation>
    </message>
    <message>
        <source>Correct the position…</source>
        <translation>修正位置…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Merge the two selected…</source>
        <translation>合并所选两条…</translation>
    </message>
    <message>
        <source>Bring to repair station</source>
        <translation>送往检修工位</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>核实</translation>
    </message>
    <message>
        <source>Mark repaired</source>
        <translation>标记已修复</translation>
    </message>
    <message>
        <source>Mark false</source>
        <translation>标记误报</translation>
    </message>
    <message>
        <source>Type a belt number, or choose a fault in the list or on the map.</source>
        <translation>请输入带号，或在列表、带面图中选择故障。</translation>
    </message>
    <message>
        <source>The newest {count} are listed; search to narrow them.</source>
        <translation>仅列出最新的 {count} 条；请搜索以缩小范围。</translation>
    </message>
    <message>
        <source>Faults: {count}</source>
        <translation>故障：{count}</translation>
    </message>
    <message>
        <source>the countdown needs this belt&apos;s camera</source>
        <translation>倒计时需要此输送带的相机</translation>
    </message>
    <message>
        <source>give the repair station&apos;s distance under Set up, in the Belt step</source>
        <translation>请在“设置”的“输送带”一步填写检修工位的距离</translation>
    </message>
    <message>
        <source>the countdown needs this fault&apos;s position and the belt&apos;s numbers table</source>
        <translation>倒计时需要此故障的位置和输送带的带号表</translation>
    </message>
    <message>
        <source>this log has no belt yet</source>
        <translation>此记录库中尚无输送带</translation>
    </message>
    <message>
        <source>Belt number: 37, or 98-3</source>
        <translation>带号：37 或 98-3</translation>
    </message>
    <message>
        <source>All damage</source>
        <translation>所有损伤</translation>
    </message>
    <message>
        <source>Off-track</source>
        <translation>跑偏</translation>
    </message>
    <message>
        <source>Foreign objects</source>
        <translation>异物</translation>
    </message>
    <message>
        <source>Any class</source>
        <translation>所有类别</translation>
    </message>
    <message>
        <source>{severity} or worse</source>
        <translation>{severity}及以上</translation>
    </message>
    <message>
        <source>Any severity</source>
        <translation>所有程度</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>未关闭</translation>
    </message>
    <message>
        <source>Any state</source>
        <translation>所有状态</translation>
    </message>
    <message>
        <source>Any date</source>
        <translation>所有日期</translation>
    </message>
    <message>
        <source>Last 24 hours</source>
        <translation>最近 24 小时</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Last 30 days</source>
        <translation>最近 30 天</translation>
    </message>
    <message>
        <source>Between dates</source>
        <translation>指定日期</translation>
    </message>
    <message>
        <source>Coil number</source>
        <translation>钢卷号</translation>
    </message>
    <message>
        <source>belt runs down</source>
        <translation>向下运行</translation>
    </message>
    <message>
        <source>belt runs up</source>
        <translation>向上运行</translation>
    </message>
    <message>
        <source>The settings stay open for five minutes.</source>
        <translation>设置将保持解锁五分钟。</translation>
    </message>
    <message>
        <source>Settings are locked</source>
        <translation>设置已锁定</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN 码</translation>
    </message>
    <message>
        <source>the two PINs differ</source>
        <translation>两次输入的 PIN 码不一致</translation>
    </message>
    <message>
        <source>It guards Set up, the choice of cameras, and changes of model. Alarms can always be answered. Leave it blank for no lock.</source>
        <translation>它保护“设置”、相机选择和模型更换。报警随时可以处理。留空则不锁定。</translation>
    </message>
    <message>
        <source>Lock the settings</source>
        <translation>锁定设置</translation>
    </message>
    <message>
        <source>Again</source>
        <translation>再次输入</translation>
    </message>
    <message>
        <source>wait {pause_s} seconds before trying again</source>
        <translation>请等待 {pause_s} 秒后再试</translation>
    </message>
    <message>
        <source>that PIN is wrong</source>
        <translation>PIN 码错误</translation>
    </message>
    <message>
        <source>Menu</source>
        <translation>菜单</translation>
    </message>
    <message>
        <source>Change this belt&apos;s source…</source>
        <translation>更换此输送带的图像来源…</translation>
    </message>
    <message>
        <source>Add a belt…</source>
        <translation>添加输送带…</translation>
    </message>
    <message>
        <source>Stop watching this belt…</source>
        <translation>停止监视此输送带…</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Dark look</source>
        <translation>深色外观</translation>
    </message>
    <message>
        <source>Light look</source>
        <translation>浅色外观</translation>
    </message>
    <message>
        <source>Lock the settings…</source>
        <translation>锁定设置…</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Site files (*.toml)</source>
        <translation>站点文件 (*.toml)</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>图像来源</translation>
    </message>
    <message>
        <source>Site file</source>
        <translation>站点文件</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>The site file holds the belt&apos;s facts and limits. Set up makes one.</source>
        <translation>站点文件保存输送带的参数和限值，可通过“设置”生成。</translation>
    </message>
    <message>
        <source>Add a belt</source>
        <translation>添加输送带</translation>
    </message>
    <message>
        <source>Choose what to watch</source>
        <translation>选择监视对象</translation>
    </message>
    <message>
        <source>Stop watching {belt}</source>
        <translation>停止监视 {belt}</translation>
    </message>
    <message>
        <source>Its log and its site file are kept.</source>
        <translation>其记录和站点文件将保留。</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Monitor</source>
        <translation>监视</translation>
    </message>
    <message>
        <source>Alarms</source>
        <translation>报警</translation>
    </message>
    <message>
        <source>Locate</source>
        <translation>定位</translation>
    </message>
    <message>
        <source>Set up</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Teach</source>
        <translation>示教</translation>
    </message>
    <message>
        <source>No belt is inspected, and no alarm is raised, until it is started again.</source>
        <translation>再次启动之前，将不再检测任何输送带，也不会报警。</translation>
    </message>
    <message>
        <source>Close Beltwatch?</source>
        <translation>关闭 Beltwatch？</translation>
    </message>
    <message>
        <source>finish or cancel the set-up before changing to another belt</source>
        <translation>切换到其他输送带之前，请先完成或取消设置</translation>
    </message>
    <message>
        <source>No camera</source>
        <translation>无相机</translation>
    </message>
    <message>
        <source>starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>no signal</source>
        <translation>无信号</translation>
    </message>
    <message>
        <source>stalled</source>
        <translation>已停滞</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>出错</translation>
    </message>
    <message>
        <source>live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>playing</source>
        <translation>播放中</translation>
    </message>
    <message>
        <source>▲ Set-up is in progress: this belt logs no faults and raises no alarms</source>
        <translation>▲ 正在设置：此输送带不记录故障，也不报警</translation>
    </message>
    <message>
        <source>The camera is shaking</source>
        <translation>相机正在晃动</translation>
    </message>
    <message>
        <source>No belt in view</source>
        <translation>画面中没有输送带</translation>
    </message>
    <message>
        <source>No current picture</source>
        <translation>无实时画面</translation>
    </message>
    <message>
        <source>Calibration invalid</source>
        <translation>标定失效</translation>
    </message>
    <message>
        <source>WARNING: {side}</source>
        <translation>预警：偏{side}</translation>
    </message>
    <message>
        <source>TRIP: {side}</source>
        <translation>停机：偏{side}</translation>
    </message>
    <message>
        <source>{side}, within limits</source>
        <translation>偏{side}，在限值内</translation>
    </message>
    <message>
        <source>vertical</source>
        <translation>竖直</translation>
    </message>
    <message>
        <source>slope {slope:+.2f}</source>
        <translation>斜率 {slope:+.2f}</translation>
    </message>
    <message>
        <source>off-track unknown</source>
        <translation>跑偏未知</translation>
    </message>
    <message>
        <source>no_offtrack</source>
        <translation>未跑偏</translation>
    </message>
    <message>
        <source>offtrack</source>
        <translation>跑偏</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Inspected: {share} · blind since the start: {time}</source>
        <translation>已检测：{share} · 启动以来失明：{time}</translation>
    </message>
    <message>
        <source>Coil</source>
        <translation>钢卷</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>带号</translation>
    </message>
    <message>
        <source>lost</source>
        <translation>已丢失</translation>
    </message>
    <message>
        <source>reversing</source>
        <translation>反转</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估计值</translation>
    </message>
    <message>
        <source>Waiting for the first picture…</source>
        <translation>正在等待第一帧图像…</translation>
    </message>
    <message>
        <source>Wheel or + and - to zoom, drag to move, double-click to fit</source>
        <translation>滚轮或 +、- 缩放，拖动移动，双击适应窗口</translation>
    </message>
    <message>
        <source>Damage</source>
        <translation>损伤</translation>
    </message>
    <message>
        <source>Tiles</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>No heat map</source>
        <translation>无热力图</translation>
    </message>
    <message>
        <source>Edge heat map</source>
        <translation>边缘热力图</translation>
    </message>
    <message>
        <source>Damage heat map</source>
        <translation>损伤热力图</translation>
    </message>
    <message>
        <source>Number saliency</source>
        <translation>带号显著图</translation>
    </message>
    <message>
        <source>No open faults</source>
        <translation>没有未关闭的故障</translation>
    </message>
    <message>
        <source>Begin a new coil</source>
        <translation>开始新钢卷</translation>
    </message>
    <message>
        <source>Latest defects (click one for its picture)</source>
        <translation>最新缺陷（点击查看图片）</translation>
    </message>
    <message>
        <source>Open faults (click one for its pictures)</source>
        <translation>未关闭的故障（点击查看图片）</translation>
    </message>
    <message>
        <source>NOT LIVE</source>
        <translation>非实时画面</translation>
    </message>
    <message>
        <source>DEMO</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单帧</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>{seconds} s ago</source>
        <translation>{seconds} 秒前</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>◆ Offline: nothing is known</source>
        <translation>◆ 离线：情况不明</translation>
    </message>
    <message>
        <source>● Readings unknown</source>
        <translation>● 读数未知</translation>
    </message>
    <message>
        <source>At another station</source>
        <translation>位于其他工作站</translation>
    </message>
    <message>
        <source>not live</source>
        <translation>非实时</translation>
    </message>
    <message>
        <source>Coil {number} · {speed} m/s · inspected {share}</source>
        <translation>钢卷 {number} · {speed} m/s · 已检测 {share}</translation>
    </message>
    <message>
        <source>Off-track {offtrack} · {speed} m/s · inspected {share}</source>
        <translation>跑偏 {offtrack} · {speed} m/s · 已检测 {share}</translation>
    </message>
    <message>
        <source>▲ Other stations: {problem}</source>
        <translation>▲ 其他工作站：{problem}</translation>
    </message>
    <message>
        <source>Belts: {count}, the worst first. Click one to open it.</source>
        <translation>输送带：{count} 条，最严重的在前。点击即可打开。</translation>
    </message>
    <message>
        <source>{name}: &quot;{text}&quot; is not a plain number such as 1200 or 1.5</source>
        <translation>{name}：“{text}”不是 1200 或 1.5 这样的普通数字</translation>
    </message>
    <message>
        <source>Find it in the picture</source>
        <translation>从画面判断</translation>
    </message>
    <message>
        <source>Width, mm</source>
        <translation>带宽，mm</translation>
    </message>
    <message>
        <source>It runs</source>
        <translation>运行方向</translation>
    </message>
    <message>
        <source>towards the camera</source>
        <translation>朝向相机</translation>
    </message>
    <message>
        <source>away from the camera</source>
        <translation>远离相机</translation>
    </message>
    <message>
        <source>Set speed, m/s</source>
        <translation>设定带速，m/s</translation>
    </message>
    <message>
        <source>only if it looks like streaks</source>
        <translation>仅当画面呈条纹状时</translation>
    </message>
    <message>
        <source>Loop length, m</source>
        <translation>整圈长度，m</translation>
    </message>
    <message>
        <source>Repair station, m</source>
        <translation>检修工位，m</translation>
    </message>
    <message>
        <source>after the camera</source>
        <translation>相机之后</translation>
    </message>
    <message>
        <source>Time to stop, s</source>
        <translation>停机时间，s</translation>
    </message>
    <message>
        <source>upright</source>
        <translation>正立</translation>
    </message>
    <message>
        <source>turned 90° clockwise</source>
        <translation>顺时针转 90°</translation>
    </message>
    <message>
        <source>upside down</source>
        <translation>倒立</translation>
    </message>
    <message>
        <source>turned 90° anticlockwise</source>
        <translation>逆时针转 90°</translation>
    </message>
    <message>
        <source>The belt has</source>
        <translation>输送带上</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>有带号</translation>
    </message>
    <message>
        <source>no numbers</source>
        <translation>无带号</translation>
    </message>
    <message>
        <source>They appear</source>
        <translation>带号方向</translation>
    </message>
    <message>
        <source>First number</source>
        <translation>起始带号</translation>
    </message>
    <message>
        <source>Last number</source>
        <translation>末尾带号</translation>
    </message>
    <message>
        <source>Spacing, m</source>
        <translation>间距，m</translation>
    </message>
    <message>
        <source>If the spacing is uneven: on each line a number and the metres to the next, such as 37  20.5</source>
        <translation>若间距不等：每行写一个带号及其到下一个带号的米数，如 37  20.5</translation>
    </message>
    <message>
        <source>Use these numbers</source>
        <translation>采用这些带号</translation>
    </message>
    <message>
        <source>Begin again</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Import a table…</source>
        <translation>导入表格…</translation>
    </message>
    <message>
        <source>Learning lap</source>
        <translation>学习一圈</translation>
    </message>
    <message>
        <source>are not looked for</source>
        <translation>不检测</translation>
    </message>
    <message>
        <source>are looked for</source>
        <translation>检测</translation>
    </message>
    <message>
        <source>Discharge, m</source>
        <translation>卸料点，m</translation>
    </message>
    <message>
        <source>For a camera that looks down on the load.</source>
        <translation>适用于俯视物料的相机。</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>物料</translation>
    </message>
    <message>
        <source>The lap is complete, with {count} numbers. Check them, and add any that is worn off.</source>
        <translation>一圈已完成，共 {count} 个带号。请核对，并补上已磨掉的带号。</translation>
    </message>
    <message>
        <source>Let the belt run a little over one lap. Numbers so far: {count}.</source>
        <translation>请让输送带运行一圈多一点。目前已有带号：{count}。</translation>
    </message>
    <message>
        <source>give the belt&apos;s width or its loop length first</source>
        <translation>请先填写带宽或整圈长度</translation>
    </message>
    <message>
        <source>These distances are scaled from the belt&apos;s width and may be out by a quarter. Give the loop length to make them exact.</source>
        <translation>这些距离按带宽换算，误差可达四分之一。填写整圈长度后即可准确。</translation>
    </message>
    <message>
        <source>Tables (*.csv *.txt *.tsv)</source>
        <translation>表格 (*.csv *.txt *.tsv)</translation>
    </message>
    <message>
        <source>such as Main drift 2</source>
        <translation>如：主斜井 2 号</translation>
    </message>
    <message>
        <source>90° clockwise</source>
        <translation>顺时针 90°</translation>
    </message>
    <message>
        <source>90° anticlockwise</source>
        <translation>逆时针 90°</translation>
    </message>
    <message>
        <source>Turn the picture</source>
        <translation>旋转画面</translation>
    </message>
    <message>
        <source>It sees the</source>
        <translation>拍摄带面</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Ordinary camera</source>
        <translation>面阵相机</translation>
    </message>
    <message>
        <source>Line scan</source>
        <translation>线阵相机</translation>
    </message>
    <message>
        <source>a belt</source>
        <translation>输送带</translation>
    </message>
    <message>
        <source>steel strip</source>
        <translation>带钢</translation>
    </message>
    <message>
        <source>mm a pixel</source>
        <translation>每像素毫米数</translation>
    </message>
    <message>
        <source>Speed, m/s</source>
        <translation>速度，m/s</translation>
    </message>
    <message>
        <source>only if frames overlap</source>
        <translation>仅当各帧重叠时</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Mask an area</source>
        <translation>屏蔽一个区域</translation>
    </message>
    <message>
        <source>Clear masks</source>
        <translation>清除屏蔽</translation>
    </message>
    <message>
        <source>Site name</source>
        <translation>站点名称</translation>
    </message>
    <message>
        <source>It watches</source>
        <translation>监视对象</translation>
    </message>
    <message>
        <source>Turn the picture until the belt runs up or down it, with the near end at the bottom.</source>
        <translation>请旋转画面，使输送带沿上下方向运行，近端在下。</translation>
    </message>
    <message>
        <source>A mask hides a clock or a lamp. Click two opposite corners.</source>
        <translation>屏蔽区域可遮住时钟或灯。请点击两个对角。</translation>
    </message>
    <message>
        <source>give the site a name</source>
        <translation>请为站点命名</translation>
    </message>
    <message>
        <source>Click both rails, near and far</source>
        <translation>点击近处和远处的两侧纵梁</translation>
    </message>
    <message>
        <source>Click the midpoints, near and far</source>
        <translation>点击近处和远处的中点</translation>
    </message>
    <message>
        <source>Beep faster as it gets closer</source>
        <translation>越接近，提示音越快</translation>
    </message>
    <message>
        <source>Move the demo&apos;s camera with the keys: Q and E tilt it, A and D turn it, Z and C slide it.</source>
        <translation>用按键移动演示相机：Q、E 倾斜，A、D 转向，Z、C 平移。</translation>
    </message>
    <message>
        <source>Use it as it is</source>
        <translation>按现状使用</translation>
    </message>
    <message>
        <source>Mark again</source>
        <translation>重新标记</translation>
    </message>
    <message>
        <source>not centred yet: follow the arrows, choose &quot;Use it as it is&quot;, or &quot;Mark again&quot; to skip</source>
        <translation>尚未对中：请按箭头调整，或选择“按现状使用”，或用“重新标记”跳过</translation>
    </message>
    <message>
        <source>near</source>
        <translation>近</translation>
    </message>
    <message>
        <source>far</source>
        <translation>远</translation>
    </message>
    <message>
        <source>Points lost: go back, or mark again</source>
        <translation>标记点丢失：请退回或重新标记</translation>
    </message>
    <message>
        <source>Nearly: mark again, low in the picture</source>
        <translation>快好了：请在画面下部重新标记</translation>
    </message>
    <message>
        <source>Centred</source>
        <translation>已对中</translation>
    </message>
    <message>
        <source>Hold still</source>
        <translation>请保持不动</translation>
    </message>
    <message>
        <source>{share:.0%} of the belt</source>
        <translation>带宽的 {share:.0%}</translation>
    </message>
    <message>
        <source>Level: clockwise {amount}</source>
        <translation>调平：顺时针 {amount}</translation>
    </message>
    <message>
        <source>Level: anticlockwise {amount}</source>
        <translation>调平：逆时针 {amount}</translation>
    </message>
    <message>
        <source>Turn right {amount}</source>
        <translation>向右转 {amount}</translation>
    </message>
    <message>
        <source>Turn left {amount}</source>
        <translation>向左转 {amount}</translation>
    </message>
    <message>
        <source>Slide right {amount}</source>
        <translation>向右平移 {amount}</translation>
    </message>
    <message>
        <source>Slide left {amount}</source>
        <translation>向左平移 {amount}</translation>
    </message>
    <message>
        <source>Click the left and right rail at one near cross member, then at a far one. Choose spots with detail, such as bolts.</source>
        <translation>先在近处一组托辊架处点击左右纵梁，再在远处点击。请选择螺栓等有细节的位置。</translation>
    </message>
    <message>
        <source>Level the camera by eye. Then click the middle of the conveyor&apos;s frame, not of the belt, near and far.</source>
        <translation>先目测调平相机。然后在近处和远处点击机架（而非输送带）的中点。</translation>
    </message>
    <message>
        <source>Calibration {version} is in use.</source>
        <translation>正在使用标定 {version}。</translation>
    </message>
    <message>
        <source>Not calibrated: off-track counts from the picture&apos;s middle.</source>
        <translation>未标定：跑偏以画面中线为基准。</translation>
    </message>
    <message>
        <source>From the vertical: near {near:+.0f} px, far {far:+.0f} px.</source>
        <translation>偏离竖线：近 {near:+.0f} 像素，远 {far:+.0f} 像素。</translation>
    </message>
    <message>
        <source>Check that the rings are still on your spots; drag any that is not.</source>
        <translation>请确认圆圈仍在所选位置上；如有偏移请拖回。</translation>
    </message>
    <message>
        <source>These are the edges</source>
        <translation>这就是边缘</translation>
    </message>
    <message>
        <source>The lines must lie on the belt&apos;s own edges, not on the load or a rail. If they do not, drag their ends there. Then confirm.</source>
        <translation>线必须位于输送带自身的边缘，而不是物料或纵梁上。否则请拖动端点，然后确认。</translation>
    </message>
    <message>
        <source>Forget what was taught</source>
        <translation>清除示教内容</translation>
    </message>
    <message>
        <source>Taught pictures: {count}. Teach it again with the belt loaded, or in other light.</source>
        <translation>示教图片：{count}。请在带载或其他光照下再次示教。</translation>
    </message>
    <message>
        <source>No belt was found: drag the lines onto its edges</source>
        <translation>未找到输送带：请将线拖到其边缘上</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限值</translation>
    </message>
    <message>
        <source>From a picture…</source>
        <translation>从图片获取…</translation>
    </message>
    <message>
        <source>From the belt as it is now</source>
        <translation>取输送带当前状态</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Or take the warning limit from a belt that is just off-track:</source>
        <translation>或从刚好跑偏的输送带取得预警限值：</translation>
    </message>
    <message>
        <source>Or drag the rings. A limit is reached when an edge touches its line. The white ring moves the row on which off-track is measured.</source>
        <translation>或拖动圆圈。带边碰到线即达到限值。白色圆圈可移动测量跑偏的基准行。</translation>
    </message>
    <message>
        <source>Reference row</source>
        <translation>基准行</translation>
    </message>
    <message>
        <source>both limits must be above 0</source>
        <translation>两个限值都必须大于 0</translation>
    </message>
    <message>
        <source>the belt is not off-track at the moment</source>
        <translation>输送带目前没有跑偏</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>as set in the camera</source>
        <translation>沿用相机设置</translation>
    </message>
    <message>
        <source>as measured</source>
        <translation>按实测</translation>
    </message>
    <message>
        <source>as it is</source>
        <translation>保持不变</translation>
    </message>
    <message>
        <source>Exposure, µs</source>
        <translation>曝光，µs</translation>
    </message>
    <message>
        <source>Gain, dB</source>
        <translation>增益，dB</translation>
    </message>
    <message>
        <source>Frames a second</source>
        <translation>每秒帧数</translation>
    </message>
    <message>
        <source>Pixel format</source>
        <translation>像素格式</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>触发</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Line {number}</source>
        <translation>线路 {number}</translation>
    </message>
    <message>
        <source>Line rate, Hz</source>
        <translation>行频，Hz</translation>
    </message>
    <message>
        <source>GigE packet size</source>
        <translation>GigE 包大小</translation>
    </message>
    <message>
        <source>GigE packet delay</source>
        <translation>GigE 包延迟</translation>
    </message>
    <message>
        <source>left, top, width, height</source>
        <translation>左, 上, 宽, 高</translation>
    </message>
    <message>
        <source>Load .pfs…</source>
        <translation>载入 .pfs…</translation>
    </message>
    <message>
        <source>Save .pfs…</source>
        <translation>保存 .pfs…</translation>
    </message>
    <message>
        <source>Region, pixels</source>
        <translation>区域，像素</translation>
    </message>
    <message>
        <source>Belt speed, m/s</source>
        <translation>带速，m/s</translation>
    </message>
    <message>
        <source>the region is four whole numbers: left, top, width, height</source>
        <translation>区域为四个整数：左, 上, 宽, 高</translation>
    </message>
    <message>
        <source>Failed frames: {count}. If they rise, lower the packet size or add delay.</source>
        <translation>失败帧数：{count}。若持续增加，请减小包大小或增加延迟。</translation>
    </message>
    <message>
        <source>the camera must be connected to save its settings</source>
        <translation>必须先连接相机才能保存其设置</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Save the commissioning PDF…</source>
        <translation>保存调试记录 PDF…</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Start the set-up</source>
        <translation>开始设置</translation>
    </message>
    <message>
        <source>Only centre the camera</source>
        <translation>仅对中相机</translation>
    </message>
    <message>
        <source>Seven steps lead from a boxed camera to millimetres that can be trusted. Faults are not logged meanwhile, and nothing is saved until the last step.</source>
        <translation>七个步骤，从相机开箱到可信的毫米读数。期间不记录故障，最后一步之前不保存任何内容。</translation>
    </message>
    <message>
        <source>Set up this camera</source>
        <translation>设置此相机</translation>
    </message>
    <message>
        <source>Save and finish</source>
        <translation>保存并完成</translation>
    </message>
    <message>
        <source>The demo keeps these settings until it is closed.</source>
        <translation>演示会保留这些设置，直到关闭。</translation>
    </message>
    <message>
        <source>Demo belt</source>
        <translation>演示输送带</translation>
    </message>
    <message>
        <source>Demo belt with a load</source>
        <translation>带载演示输送带</translation>
    </message>
    <message>
        <source>Demo strip line</source>
        <translation>演示带钢生产线</translation>
    </message>
    <message>
        <source>Basler camera</source>
        <translation>Basler 相机</translation>
    </message>
    <message>
        <source>Network camera (RTSP, HTTP)</source>
        <translation>网络相机 (RTSP、HTTP)</translation>
    </message>
    <message>
        <source>USB camera</source>
        <translation>USB 相机</translation>
    </message>
    <message>
        <source>Video, picture or folder</source>
        <translation>视频、图片或文件夹</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>the address must begin with rtsp:// or http://</source>
        <translation>地址必须以 rtsp:// 或 http:// 开头</translation>
    </message>
    <message>
        <source>choose a video, a picture or a folder</source>
        <translation>请选择视频、图片或文件夹</translation>
    </message>
    <message>
        <source>No camera was found</source>
        <translation>未找到相机</translation>
    </message>
    <message>
        <source>The first camera</source>
        <translation>第一台相机</translation>
    </message>
    <message>
        <source>Choose a picture on the left, or add one.</source>
        <translation>请在左侧选择图片，或添加一张。</translation>
    </message>
    <message>
        <source>Belt damage</source>
        <translation>输送带损伤</translation>
    </message>
    <message>
        <source>Belt edges</source>
        <translation>输送带边缘</translation>
    </message>
    <message>
        <source>Belt numbers</source>
        <translation>带号</translation>
    </message>
    <message>
        <source>Strip defects</source>
        <translation>带钢缺陷</translation>
    </message>
    <message>
        <source>Strip tiles</source>
        <translation>带钢分块</translation>
    </message>
    <message>
        <source>What the system finds appears here. Or add pictures below.</source>
        <translation>系统的发现会显示在这里。也可在下方添加图片。</translation>
    </message>
    <message>
        <source>No labelled pictures yet</source>
        <translation>尚无已标注图片</translation>
    </message>
    <message>
        <source>The live frame</source>
        <translation>当前实时画面</translation>
    </message>
    <message>
        <source>Frames from a recording…</source>
        <translation>从录像取帧…</translation>
    </message>
    <message>
        <source>Import a labelled folder…</source>
        <translation>导入已标注的文件夹…</translation>
    </message>
    <message>
        <source>Class folders…</source>
        <translation>类别文件夹…</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Keep with these labels</source>
        <translation>按这些标注保存</translation>
    </message>
    <message>
        <source>Remove the picture</source>
        <translation>移除图片</translation>
    </message>
    <message>
        <source>Delete the mark</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>there is no live picture</source>
        <translation>没有实时画面</translation>
    </message>
    <message>
        <source>Reading {file}…</source>
        <translation>正在读取 {file}…</translation>
    </message>
    <message>
        <source>Imported pictures: {count}</source>
        <translation>已导入图片：{count}</translation>
    </message>
    <message>
        <source>Exported pictures: {count}</source>
        <translation>已导出图片：{count}</translation>
    </message>
    <message>
        <source>Left out: {count}</source>
        <translation>已跳过：{count}</translation>
    </message>
    <message>
        <source>Drag the rings onto the belt&apos;s edges. With no belt in view, delete the lines.</source>
        <translation>请将圆圈拖到输送带边缘上。画面中没有输送带时，请删除线条。</translation>
    </message>
    <message>
        <source>Type the number&apos;s digits, then drag a tight box round it. It must stand upright.</source>
        <translation>先输入带号的数字，再紧贴着它拖出一个框。带号须正立。</translation>
    </message>
    <message>
        <source>Drag a box round each one, or click a box to change it. Type a name for a class of your own.</source>
        <translation>为每个目标拖出一个框，或点击框进行修改。输入名称即可新建类别。</translation>
    </message>
    <message>
        <source>Labelled: {count}</source>
        <translation>已标注：{count}</translation>
    </message>
    <message>
        <source>To review: {count}</source>
        <translation>待审核：{count}</translation>
    </message>
    <message>
        <source>a belt number has 1 to 4 digits</source>
        <translation>带号为 1 至 4 位数字</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无目标</translation>
    </message>
    <message>
        <source>Green is the label. The pictures on which the two differ most come first.</source>
        <translation>绿色为标注。两者差异最大的图片排在最前。</translation>
    </message>
    <message>
        <source>Back to labelling</source>
        <translation>返回标注</translation>
    </message>
    <message>
        <source>Old model, errors: {count}</source>
        <translation>旧模型，错误：{count}</translation>
    </message>
    <message>
        <source>New model, errors: {count}</source>
        <translation>新模型，错误：{count}</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Activate</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Roll back</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>Training loss, by the minute</source>
        <translation>训练损失（按分钟）</translation>
    </message>
    <message>
        <source>In use: {model}</source>
        <translation>使用中：{model}</translation>
    </message>
    <message>
        <source>the shipped model</source>
        <translation>自带模型</translation>
    </message>
    <message>
        <source>Training: {seconds:.0f} s to go. Inspection goes first.</source>
        <translation>训练中：还需 {seconds:.0f} 秒。检测优先。</translation>
    </message>
    <message>
        <source>Preparing the pictures…</source>
        <translation>正在准备图片…</translation>
    </message>
    <message>
        <source>Errors on {count} pictures that it was not trained on: {old} with the old model, {new} with the new one.</source>
        <translation>在 {count} 张未参与训练的图片上的错误数：旧模型 {old}，新模型 {new}。</translation>
    </message>
    <message>
        <source>Training needs torch. In Beltwatch&apos;s source folder, run:
{command}</source>
        <translation>训练需要 torch。请在 Beltwatch 的源码文件夹中运行：
{command}</translation>
    </message>
    <message>
        <source>Cancelled. It can be resumed.</source>
        <translation>已取消，可以继续。</translation>
    </message>
    <message>
        <source>Label about 50 pictures, some with nothing on them, and train.</source>
        <translation>请标注约 50 张图片（其中一些不含目标），然后训练。</translation>
    </message>
    <message>
        <source>It makes more errors than the old one on this site&apos;s validation pictures.</source>
        <translation>在本站点的验证图片上，它的错误比旧模型多。</translation>
    </message>
    <message>
        <source>The new model measures worse</source>
        <translation>新模型的测评结果更差</translation>
    </message>
    <message>
        <source>Activate anyway</source>
        <translation>仍然启用</translation>
    </message>
    <message>
        <source>a model belongs to a site file; finish Set up on a real camera or a recording first</source>
        <translation>模型属于站点文件；请先用真实相机或录像完成“设置”</translation>
    </message>
    <message>
        <source>The model is changed. Inspection goes on with it.</source>
        <translation>模型已更换，检测继续使用它。</translation>
    </message>
</context>
</TS>
